import * as Plot from '@observablehq/plot';
import type { Defence } from './defences';

const share = (site: 'prepared' | 'unprepared') => (it: Defence) =>
  it[site].correct / it[site].probes;
const [prepared, unprepared] = [share('prepared'), share('unprepared')];

/** Defences that lie too close for a label each share one, listed from the top. */
function labels(rows: Defence[]): Defence[] {
  const slowest = Math.max(...rows.map(({ delay }) => delay));
  const near = (a: Defence, b: Defence) =>
    Math.abs(a.delay - b.delay) < slowest / 3 && Math.abs(prepared(a) - prepared(b)) < 1 / 12;
  const shared: Defence[] = [];
  for (const row of rows.toSorted((a, b) => prepared(b) - prepared(a))) {
    const label = shared.find((other) => near(other, row));
    if (label) {
      label.title += `\n${row.title}`;
      label.delay = Math.max(label.delay, row.delay);
    } else shared.push({ ...row });
  }
  return shared;
}

/** Recognisability against cost, with each defence's two attackers joined by a line. */
export function drawTradeOff(rows: Defence[], width: number): Element {
  const x = 'delay';
  const chart = Plot.plot({
    width,
    height: 380,
    marginTop: 40,
    marginLeft: 44,
    marginBottom: 44,
    insetLeft: 16,
    insetRight: 90,
    style: { font: 'inherit', fontSize: '13px' },
    x: { label: 'Average delay, in milliseconds', ticks: 5 },
    y: { label: 'People named', domain: [0, 1], tickFormat: '%', ticks: 5, grid: true },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleX(rows, { x, y1: unprepared, y2: prepared, strokeOpacity: 0.3 }),
      Plot.dot(rows, { x, y: unprepared, r: 4, stroke: 'var(--computer)', fill: 'var(--paper)' }),
      Plot.dot(rows, { x, y: prepared, r: 5.5, fill: 'currentColor' }),
      Plot.text(labels(rows), {
        x,
        y: prepared,
        text: 'title',
        dx: 12,
        lineHeight: 1.15,
        textAnchor: 'start',
        fontWeight: 600,
        fill: 'currentColor',
        stroke: 'var(--paper)',
      }),
    ],
  });
  // Its holder describes it, and Plot's own labels sit on elements that may not carry any.
  chart.ariaHidden = 'true';
  return chart;
}
