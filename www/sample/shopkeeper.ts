import type { GuardReport, Measurement, Rate, Rates } from 'cursorprint/server';
import { call } from './api.ts';
import { byId, counted, element, onSubmit, setList, setText } from './dom.ts';

type Figures = Pick<Measurement, 'accounts' | 'anyone' | 'remote'>;

const MEASURES: [label: string, key: keyof Rates][] = [
  ['Owners accepted', 'ownersAccepted'],
  ['Owners rejected', 'ownersRejected'],
  ['Others accepted', 'impostorsAccepted'],
];
const FLATTERED = 'It has learnt from these same accounts, which flatters it.';
const LEFT_OUT = 'Each account is judged by a fit that left it out.';
const TOO_FEW = 'Too few customers are known yet, so the shop keeps the general model.';
const NO_BETTER = 'A model of its own would be no better, so the shop keeps the general one.';

/** What the guard has saved, its rates on the shop's accounts, and the button that calibrates it. */
export async function runShopkeeper(): Promise<void> {
  // A fragment reaches no server log, and no other site.
  const key = () => location.hash.slice(1);

  async function report(): Promise<void> {
    byId('door').hidden = false;
    byId('office').hidden = true;
    if (key()) renderReport(await call('report', { key: key() }));
  }
  const say = (text?: string) => setText('keeper-notice', text ?? '');
  const reportOrSay = () =>
    report()
      .catch(({ message }) => message)
      .then(say);

  onSubmit('door', 'keeper-notice', async (data) => {
    // The whole address that the server printed will do too.
    history.replaceState(null, '', `#${`${data.get('key')}`.trim().split('#').at(-1)}`);
    await report();
  });

  onSubmit('calibration', 'keeper-notice', async () => {
    const { adopted, before, after } = await call('calibrate', { key: key() });
    renderReport(await call('report', { key: key() }));
    if (!before || !after || !adopted) return say(before ? NO_BETTER : TOO_FEW);
    renderRates(`Calibrated on ${counted(after.accounts, 'account')}. ${LEFT_OUT}`, after, before);
    say('The shop now decides with its own model.');
  });

  addEventListener('hashchange', reportOrSay);
  await reportOrSay();
}

function renderReport({ checks, saved, reasons, calibrated, rates }: GuardReport): void {
  byId('door').hidden = true;
  byId('office').hidden = false;
  const orders = counted(checks, 'order');
  setText('saved', `Of ${orders} by customers who agreed, ${saved} needed no code.`);
  const asked = Object.entries(reasons).sort((a, b) => b[1] - a[1]);
  const items = asked.map(([reason, count]) =>
    element('li', `${count} asked: `, element('code', reason)),
  );
  setList('reasons', items);
  const figures = rates.find(({ falseAccept }) => falseAccept === 0.01);
  if (!figures) return;
  const on = `on ${counted(figures.accounts, 'account')} with enough movement`;
  const own = `The shop’s own model, ${on}. ${FLATTERED}`;
  renderRates(calibrated ? own : `The general model, ${on}.`, figures);
}

function renderRates(about: string, now: Figures, before?: Figures): void {
  setText('model', about);
  const rows = MEASURES.map(([label, key]) =>
    element(
      'tr',
      Object.assign(element('th', label), { scope: 'row' }),
      cell(now.remote[key], before?.remote[key]),
      cell(now.anyone[key], before?.anyone[key]),
    ),
  );
  setList('rates', rows);
}

const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;

function cell({ rate, interval: [low, high] }: Rate, before?: Rate): HTMLElement {
  if (rate === null) return element('td', element('small', 'Too few claims'));
  const notes = [`${percent(low)}–${percent(high)}`];
  if (typeof before?.rate === 'number') notes.push(`was ${percent(before.rate)}`);
  return element('td', percent(rate), ...notes.map((note) => element('small', note)));
}
