import { byId, onSubmit, setText } from './dom.ts';
import type { Calls, HeldOrder, Question } from './protocol.ts';
import type { Visit } from './visit.ts';
import type { Watcher } from './watcher.ts';

type Words = [headline: string, explanation: string];

// Nearly everybody who reads these is the owner, so none of them accuses.
const UNSURE: Words = [
  'We could not tell',
  'The movement was not enough to be sure that it is you.',
];
const QUESTIONS: Partial<Record<Question['because'], Words>> = {
  'not-agreed': ['One more step', 'We do not know your hand, so we ask each time.'],
  learning: ['One more step', 'We learn your hand from the orders that you confirm.'],
  'new-setup': [
    'Is this a new computer or mouse?',
    'Confirm this order, and we will learn it too.',
  ],
  'touch-only': ['One more step', 'Only a mouse or a trackpad can be recognised.'],
  'no-sample': ['We could not tell', 'No movement reached us.'],
  'too-little-movement': ['We could not tell', 'There has been too little new movement to go by.'],
  'earlier-doubt': ['One more step', 'An earlier order was not confirmed, so we ask for a code.'],
};

const STRICT = {
  large: 'We look more closely at a large order.',
  absence: 'We look more closely after a break.',
};

const CHANGED = 'Your choice has changed. Place the order again, and we will send a new code.';

/** Checkout, which asks for a code unless the server accepts the movement. */
export function runCheckout(visit: Visit, watcher: Watcher): void {
  const [form, question] = [byId<HTMLFormElement>('order'), byId<HTMLFormElement>('question')];
  const boxes = [...form.querySelectorAll<HTMLInputElement>('[name=packet]')];
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  let customer: string | undefined;
  let isShown = false;

  visit.addEventListener('change', () => {
    const name = visit.account?.name;
    if (isShown && visit.account !== undefined && name === customer) return;
    // Nothing of one customer is left for the next, who may press Back.
    question.hidden = true;
    setText('held', '');
    setText('summary', '');
    isShown = visit.account !== undefined;
    if (!isShown) return;
    if (customer && customer !== name) form.reset();
    customer = name;
    if (visit.account?.held) resume(visit.account.held);
  });

  // A code confirms the packets that its letter names, which must be those on the screen.
  form.addEventListener('change', () => {
    if (question.hidden || history.state?.packets === `${chosen()}`) return;
    question.hidden = true;
    setText('summary', CHANGED);
  });

  /** Shows an order that still waits for its code, as after a reload. */
  function resume(held: HeldOrder): void {
    for (const box of boxes) box.checked = held.packets.includes(box.value);
    history.replaceState({ packets: `${held.packets}`, id: held.id }, '');
    show({ ask: held.ask });
  }

  function show(answer: Calls['order'][1]): void {
    question.reset();
    question.hidden = 'placed' in answer;
    if ('ask' in answer) {
      setText('held', `It confirms your order of ${chosen().join(', ')}.`);
      ask(answer.ask);
      return;
    }
    const { number, packets, confirmedBy } = answer.placed;
    setText('summary', `Order ${number} is placed: ${packets}. Confirmed by your ${confirmedBy}.`);
    history.replaceState(null, '');
    form.reset();
    byId('place').focus();
    byId('summary').scrollIntoView({ block: 'nearest' });
    void visit.refresh();
  }

  onSubmit('order', 'summary', async () => {
    const packets = chosen();
    const id = idOf(packets);
    const answer = await watcher.withSample((sample) =>
      visit.act('order', { id, packets, sample }),
    );
    if ('ask' in answer && `${chosen()}` !== `${packets}`) throw new Error(CHANGED);
    show(answer);
  });

  onSubmit('question', 'summary', async (data) => {
    const proof = { id: idOf(chosen()), code: `${data.get('code')}` };
    show(await watcher.withSample((sample) => visit.act('confirm', { ...proof, sample })));
  });
}

/** The same packets keep their id until they are known to be placed, even across a reload. */
function idOf(packets: string[]): string {
  if (history.state?.packets !== `${packets}`) {
    history.replaceState({ packets: `${packets}`, id: crypto.randomUUID() }, '');
  }
  return history.state.id;
}

function ask({ because, strict }: Question): void {
  const [headline, explanation] = QUESTIONS[because] ?? UNSURE;
  const isExplained = !strict || because in QUESTIONS;
  setText('headline', headline);
  setText('explanation', isExplained ? explanation : `${explanation} ${STRICT[strict]}`);
  byId('code').focus({ preventScroll: true });
  byId('question').scrollIntoView({ block: 'nearest' });
}
