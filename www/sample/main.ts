import { Cursorprint, type SaveResult } from 'cursorprint';
import { byId, setText } from './dom.ts';
import { handleOrderForm } from './order.ts';
import { announce, showProgress, showStep, showVerification } from './panel.ts';

const STORE = 'small-plot';
const NEEDS_MOUSE = 'Only a mouse or a trackpad can be recognised. Touch and pen are ignored.';

function onErase(forget: () => Promise<SaveResult>): void {
  byId('erase').addEventListener('click', async () => {
    const result = await forget();
    announce(result.saved ? 'Everything was erased.' : `Stopped. ${result.reason}.`);
  });
}

async function offerRecognition(): Promise<void> {
  const cursorprint = await Cursorprint.load({ store: STORE, acrossPages: true });
  let people = await cursorprint.people();

  function render(): void {
    const checks = people.map(({ name }) => ({ name, result: cursorprint.verify(name) }));
    const check = checks.find(({ result }) => result.decision === 'accept') ?? checks[0];
    const progress = cursorprint.progress();
    showStep(!cursorprint.running ? 'asking' : check ? 'checking' : 'learning');
    showProgress(progress);
    if (check) showVerification(check.name, check.result);
    if (progress.touchOnly) setText('notice', NEEDS_MOUSE);
    else if (byId('notice').textContent === NEEDS_MOUSE) setText('notice', '');
  }

  cursorprint.addEventListener('progress', render);
  cursorprint.addEventListener('people', ({ detail }) => {
    people = detail;
    render();
  });

  byId('agree').addEventListener('click', () => {
    cursorprint.start();
    render();
    announce('');
  });

  byId('learning').addEventListener('submit', async (event) => {
    event.preventDefault();
    try {
      const result = await cursorprint.enrol(byId<HTMLInputElement>('name').value.trim());
      // Checking somebody against the very movement they enrolled with would prove nothing.
      cursorprint.reset();
      render();
      announce(result.saved ? '' : `${result.reason}. You are known until you leave this page.`);
    } catch (error) {
      setText('notice', `That did not work: ${(error as Error).message}`);
    }
  });

  onErase(() => cursorprint.forget());

  // Consent needs no flag of its own: an enrolment or a running session exists only after it.
  if (people.length > 0 || cursorprint.resumable) cursorprint.start();
  render();
}

handleOrderForm();
try {
  await offerRecognition();
  document.body.dataset.state = 'ready';
} catch (error) {
  setText('notice', (error as Error).message);
  // An earlier visit's enrolment must stay erasable.
  byId('erase').hidden = false;
  onErase(() => Cursorprint.forget({ store: STORE }));
  document.body.dataset.state = 'failed';
}
