import { call } from './api.ts';
import { byId, onSubmit, setText } from './dom.ts';
import type { Visit } from './visit.ts';

const NEEDS_MOUSE = 'Only a mouse or a trackpad can be recognised. Touch and pen are ignored.';
const SCRIPTED = 'This moves like a script, and will not be remembered or accepted.';

/** The panel beside every page: consent, enrolment and erasure. */
export function runPanel(visit: Visit): void {
  visit.addEventListener('change', () => render(visit));

  onPress('agree', async () => {
    await visit.become(await call('agree', {}));
    return '';
  });

  onPress('erase', async () => {
    await visit.withdraw();
    return 'Consent is withdrawn, and your movement is erased.';
  });

  onSubmit('learning', 'notice', async (data) => {
    const sample = await visit.sample('session');
    if (!sample) return;
    await visit.become(await call('enrol', { sample, password: `${data.get('password')}` }));
    visit.discardMovement();
    byId<HTMLFormElement>('learning').reset();
    announce('');
  });
}

function render({ account, collector, hasBrowserGallery }: Visit): void {
  const observing = collector?.running === true;
  const stored = account?.enrolled === true || hasBrowserGallery;
  const states = [observing && 'Observing', stored && 'Stored'].filter(Boolean);
  setText('lamp', states.join(' · ') || 'Off');
  byId('lamp').classList.toggle('on', states.length > 0);

  // Each of the two keeps its own place, so that a second click never undoes the first.
  byId<HTMLButtonElement>('agree').disabled = !account || !collector || observing;
  byId<HTMLButtonElement>('erase').disabled = !account?.agreed && !stored;
  byId('signed-out').hidden = account !== null;
  byId('learning').hidden = !observing || account?.enrolled !== false;
  byId('remembered').hidden = !account?.enrolled;

  const { enrolment = 0, secondsNeeded, touchOnly, scripted } = collector?.progress() ?? {};
  byId<HTMLProgressElement>('enrolment').value = enrolment;
  byId('confirm-enrolment').hidden = secondsNeeded !== 0;
  setText('percent', `${Math.floor(enrolment * 100)}%`);
  setText('hint', touchOnly ? NEEDS_MOUSE : scripted ? SCRIPTED : '');
}

function onPress(id: string, act: () => Promise<string>): void {
  byId(id).addEventListener('click', () =>
    act().then(announce, ({ message }) => announce(message)),
  );
}

/** Reports what a button did. It is now disabled, so the keyboard's focus needs a new home. */
function announce(notice: string): void {
  setText('notice', notice);
  byId('panel-title').focus({ preventScroll: true });
}
