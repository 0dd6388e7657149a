import type { Measurement, Rate, Rates } from 'cursorprint/server';
import { call } from './api.ts';
import { byId, counted, element, onSubmit, setText } from './dom.ts';

const MEASURES: [label: string, key: keyof Rates][] = [
  ['Owners accepted', 'ownersAccepted'],
  ['Owners rejected', 'ownersRejected'],
  ['Others accepted', 'impostorsAccepted'],
];
const FLATTERED = 'It has learnt from these same accounts, which flatters it.';
const LEFT_OUT = 'Each account is judged by a fit that left it out.';

/** The model's rates on the shop's accounts, and the button that calibrates it. */
export async function runShopkeeper(): Promise<void> {
  // A fragment reaches no server log, and no other site.
  const key = () => location.hash.slice(1);

  onSubmit('calibration', 'keeper-notice', async () => {
    const { before, after } = await call('calibrate', { key: key() });
    render(`Calibrated on ${counted(after.accounts, 'account')}. ${LEFT_OUT}`, after, before);
    setText('keeper-notice', 'The shop now decides with its own model.');
  });

  async function measure(): Promise<void> {
    try {
      const { calibrated, measurement } = await call('measure', { key: key() });
      const on = `on ${counted(measurement.accounts, 'account')} with enough movement`;
      const about = calibrated
        ? `The shop’s own model, ${on}. ${FLATTERED}`
        : `The general model, ${on}.`;
      render(about, measurement);
      setText('keeper-notice', '');
    } catch (error) {
      setText('keeper-notice', (error as Error).message);
    }
  }
  addEventListener('hashchange', measure);
  await measure();
}

function render(about: string, now: Measurement, before?: Measurement): void {
  for (const id of ['calibration', 'figures']) byId(id).hidden = false;
  setText('model', about);
  const rows = MEASURES.map(([label, key]) =>
    element(
      'tr',
      Object.assign(element('th', label), { scope: 'row' }),
      cell(now.remote[key], before?.remote[key]),
      cell(now.anyone[key], before?.anyone[key]),
    ),
  );
  byId('rates').replaceChildren(...rows);
}

const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;

function cell({ rate, interval: [low, high] }: Rate, before?: Rate): HTMLElement {
  if (rate === null) return element('td', element('small', 'No claims yet'));
  const notes = [`${percent(low)}–${percent(high)}`];
  if (typeof before?.rate === 'number') notes.push(`was ${percent(before.rate)}`);
  return element('td', percent(rate), ...notes.map((note) => element('small', note)));
}
