import { call } from './api.ts';
import { byId, onSubmit, setText } from './dom.ts';
import type { Calls, Question } from './protocol.ts';
import type { Visit } from './visit.ts';

const QUESTIONS: Record<Question['because'], [headline: string, explanation: string]> = {
  rejected: ['This does not move like you', 'Somebody else may have the mouse.'],
  undecided: ['We could not tell yet', 'The movement so far could be yours or somebody else’s.'],
  'not-enrolled': ['One more step', 'We do not know your hand, so we ask each time.'],
};

const REASONS: Record<string, string> = {
  'too-little-movement': 'There has been too little movement to go by.',
  unreadable: 'No movement reached us.',
  replayed: 'We have seen this very movement before.',
  scripted: 'It moves like a script.',
  earlier: 'Some earlier movement in this visit was not yours.',
};

/** Checkout, which asks for the password again unless the server accepts the movement. */
export function runCheckout(visit: Visit): void {
  const [form, question] = [byId<HTMLFormElement>('order'), byId<HTMLFormElement>('question')];
  const packets = () => new FormData(form).getAll('packet').map(String);

  function show(answer: Calls['order'][1]): void {
    question.reset();
    question.hidden = 'placed' in answer;
    if ('placed' in answer) {
      const { number, packets, confirmedBy } = answer.placed;
      setText(
        'summary',
        `Order ${number} is placed: ${packets}. Confirmed by your ${confirmedBy}.`,
      );
      form.reset();
      byId('place').focus();
      return;
    }
    const { because, reason } = answer.ask;
    question.dataset.because = because;
    setText('headline', QUESTIONS[because][0]);
    setText('explanation', REASONS[reason ?? ''] ?? QUESTIONS[because][1]);
    byId('order-password').focus();
  }

  onSubmit('order', 'summary', async () => {
    const sample = visit.account?.enrolled ? await visit.sample('recent') : undefined;
    const answer = await call('order', { packets: packets(), sample });
    if ('placed' in answer || answer.ask.because === 'rejected') visit.discardMovement();
    show(answer);
  });

  onSubmit('question', 'summary', async (data) => {
    show(await call('order', { packets: packets(), password: `${data.get('password')}` }));
  });
}
