import { byId, counted, setText, withWaiting } from './dom.ts';
import type { Account } from './protocol.ts';
import type { Visit } from './visit.ts';
import type { Watcher } from './watcher.ts';
import { unsentWithdrawals } from './withdrawals.ts';

const NEEDS_MOUSE = 'Only a mouse or a trackpad can be recognised. Touch and pen are ignored.';
const SCRIPTED = 'This moves like a script, and will not be remembered or accepted.';
const UNSENT =
  'Consent is withdrawn, and nothing is observed. Our server has not heard yet, so this browser keeps asking it to erase your movement.';
const DECLINED = 'Nothing is observed, and each order takes a code.';
const ERASED = 'Consent is withdrawn, and your movement is erased.';

/** The panel beside every page: consent, what is known, and erasure. */
export function runPanel(visit: Visit, watcher: Watcher): void {
  // Where it stands above the page and not beside it, it stays folded until it is wanted.
  const consent = byId<HTMLDetailsElement>('consent');
  consent.open = matchMedia('(width > 54rem)').matches;

  let shown: string | undefined;
  let wasErasing = false;
  function update(): void {
    const isErasing = unsentWithdrawals().length > 0;
    if (shown && shown !== visit.account?.name) setText('notice', '');
    if (shown !== visit.account?.name && visit.account?.declined) consent.open = false;
    if (wasErasing && !isErasing) setText('notice', ERASED);
    [shown, wasErasing] = [visit.account?.name, isErasing];
    setText('trouble', visit.trouble && isErasing ? UNSENT : visit.trouble);
    render(visit, watcher, isErasing);
  }
  visit.addEventListener('change', update);
  watcher.addEventListener('change', update);

  onPress('agree', async () => {
    visit.become(await visit.act('agree', {}));
    return '';
  });

  onPress('decline', async () => {
    consent.open = false;
    if (visit.account) visit.become(await visit.act('decline', {}));
    return DECLINED;
  });

  onPress('erase', async () => {
    visit.withdraw();
    await Promise.all([watcher.forget(), watcher.forgetBrowserGallery()]);
    await visit.refresh();
    return unsentWithdrawals().length > 0 ? '' : ERASED;
  });
}

function render({ account, consent }: Visit, watcher: Watcher, isErasing: boolean): void {
  const { collector, hasBrowserGallery } = watcher;
  const observing = collector?.running === true;
  const stored = (consent && account?.setups.length) || hasBrowserGallery;
  const states = [observing && 'Observing', stored && 'Stored'].filter(Boolean);
  setText('lamp', states.join(' · ') || 'Off');
  byId('lamp').classList.toggle('on', states.length > 0);

  setText('customer', account ? `For the account of ${account.name}` : '');
  byId('signed-out').hidden = account !== null;
  // Each of the two keeps its own place, so that a second click never undoes the first.
  byId<HTMLButtonElement>('agree').disabled = !account || !collector || !!consent || isErasing;
  byId<HTMLButtonElement>('decline').disabled = !!consent;
  byId<HTMLButtonElement>('erase').disabled = !consent && !stored;

  const [headline, detail] = consent && account ? knowledge(account) : ['', ''];
  byId('knowledge').hidden = !headline;
  setText('knowledge-headline', headline);
  setText('knowledge-detail', detail);

  const { seconds = 0, touchOnly, scripted } = collector?.progress() ?? {};
  setText('gathered', observing ? `${Math.floor(seconds)} s of movement not yet sent` : '');
  setText('hint', touchOnly ? NEEDS_MOUSE : scripted ? SCRIPTED : '');
}

function knowledge({ status, setups }: Account): [headline: string, detail: string] {
  if (status.secondsNeeded > 0) {
    const needed = `Orders take a code until we have seen ${status.secondsNeeded} s more.`;
    return ['We are learning your hand', needed];
  }
  if (status.asks)
    return ['We need a code for now', 'Your next order takes one, however you move.'];
  const seconds = Math.round(setups.reduce((sum, setup) => sum + setup.seconds, 0));
  return ['We know your hand', `From ${seconds} s on ${counted(setups.length, 'computer')}.`];
}

function onPress(id: string, act: () => Promise<string>): void {
  byId(id).addEventListener('click', () =>
    withWaiting('notice', act()).then(announce, ({ message }) => announce(message)),
  );
}

/** Reports what a button did. It is now disabled, so the keyboard's focus needs a new home. */
function announce(notice: string): void {
  setText('notice', notice);
  byId('panel-title').focus({ preventScroll: true });
}
