import * as Plot from '@observablehq/plot';
import type { Measured } from './measured';

/** Defences that lie too close for a label each share one, listed from the top. */
function labels(rows: Measured[]): Measured[] {
  const slowest = Math.max(...rows.map(({ delay }) => delay));
  const near = (a: Measured, b: Measured) =>
    Math.abs(a.delay - b.delay) < slowest / 3 &&
    Math.abs(a.identified - b.identified) < a.sessions / 12;
  const shared: Measured[] = [];
  for (const row of rows.toSorted((a, b) => b.identified - a.identified)) {
    const label = shared.find((other) => near(other, row));
    if (label) {
      label.title += `\n${row.title}`;
      label.delay = Math.max(label.delay, row.delay);
    } else shared.push({ ...row });
  }
  return shared;
}

/** Recognisability against cost, with each defence's two attackers joined by a line. */
export function drawTradeOff(rows: Measured[], width: number): Element {
  const share = (key: 'identified' | 'unadapted') => (row: Measured) => row[key] / row.sessions;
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
    y: {
      label: 'People named',
      domain: [0, 1],
      tickFormat: '%',
      ticks: 5,
      grid: true,
      tickSize: 0,
    },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleX(rows, { x, y1: share('unadapted'), y2: share('identified'), strokeOpacity: 0.3 }),
      Plot.dot(rows, {
        x,
        y: share('unadapted'),
        r: 4,
        stroke: 'var(--computer)',
        fill: 'var(--paper)',
      }),
      Plot.dot(rows, { x, y: share('identified'), r: 5.5, fill: 'currentColor' }),
      Plot.text(labels(rows), {
        x,
        y: share('identified'),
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
