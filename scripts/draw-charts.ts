// Draws the charts of docs/accuracy.md from what the tests of public data last measured.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type * as ObservablePlot from '@observablehq/plot';
import { build } from 'esbuild';
import { launchChromium, newVisit } from '../tests/e2e/support/browser.ts';
import { ROOT } from './paths.ts';

declare const Plot: typeof ObservablePlot;

interface Chart {
  points: { panel: string; line: string; x: number; y: number }[];
  x: ObservablePlot.ScaleOptions;
  y: ObservablePlot.ScaleOptions;
}

const FOLDER = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'tmp/measured');
const measured = (title: string) => JSON.parse(readFileSync(join(FOLDER, `${title}.json`), 'utf8'));

function detCurves(): Chart {
  const against = { game: 'Remote', survey: 'Remote', pages: 'Remote', form: 'Anyone' };
  const points = Object.entries(against).flatMap(([line, impostor]) =>
    Object.entries({
      'As shipped': `Shipped, ${impostor}, ${line}`,
      Calibrated: `Calibrated, ${impostor}, ${line}, new`,
    }).flatMap(([panel, title]) =>
      (measured(title) as [number, number][]).map(([impostors, owners]) => ({
        panel,
        line,
        x: Math.max(100 * impostors, 0.1),
        y: Math.max(100 * (1 - owners), 0.5),
      })),
    ),
  );
  return {
    points: points.filter(({ x }) => x <= 30),
    x: { type: 'log', ticks: [0.1, 0.3, 1, 3, 10, 30], label: 'Impostors accepted (%)' },
    y: { type: 'log', ticks: [1, 2, 10, 20, 100], label: 'Owners not accepted (%)' },
  };
}

function bySeconds(): Chart {
  const lines = ['Anyone, game', 'Anyone, form', 'Anyone, pages', 'Remote, pages'];
  const points = lines.flatMap((line) =>
    Object.entries<number[][]>(measured(`By seconds, ${line}`)).flatMap(
      ([side, [seconds = [], owners = []]]) =>
        seconds.map((x, place) => ({
          panel: `Seconds ${side}`,
          line: line.toLowerCase().split(', ').reverse().join(', against '),
          x,
          y: owners[place] ?? Number.NaN,
        })),
    ),
  );
  return {
    points,
    x: { type: 'log', ticks: [16, 30, 60, 120, 300, 600], label: 'Seconds of activity' },
    y: { domain: [0, 100], label: 'Owners accepted (%)' },
  };
}

/** Runs in the page. Plot's own legend is HTML, so this one is drawn with marks. */
function draw({ points, x, y }: Chart): string {
  const lines = [...new Set(points.map(({ line }) => line))];
  const key = (line: string, place: number) =>
    Plot.text([`\u25ac ${line}`], {
      fx: () => points[0]?.panel,
      fill: () => line,
      frameAnchor: 'bottom-left',
      dx: 175 * place,
      dy: 62,
    });
  const chart = Plot.plot({
    width: 780,
    height: 380,
    marginTop: 44,
    marginBottom: 70,
    style: { background: 'white', color: '#222', fontSize: '13px' },
    fx: { label: null, padding: 0.12 },
    x: { ...x, grid: true, tickFormat: String, labelAnchor: 'center', labelOffset: 36 },
    y: { ...y, grid: true, tickFormat: String },
    color: { domain: lines, range: ['#0072b2', '#d55e00', '#009e73', '#7b4fa3'] },
    marks: [Plot.line(points, { fx: 'panel', x: 'x', y: 'y', stroke: 'line' }), lines.map(key)],
  });
  return new XMLSerializer().serializeToString(chart);
}

const { outputFiles } = await build({
  stdin: { contents: "export * from '@observablehq/plot'", resolveDir: ROOT },
  bundle: true,
  globalName: 'Plot',
  write: false,
});
const browser = await launchChromium();
const { page } = await newVisit(browser);
// tsx wraps named functions in this helper, also those that are sent to the page.
await page.evaluate('globalThis.__name = (value) => value');
await page.addScriptTag({ content: outputFiles[0]?.text ?? '' });
for (const [name, chart] of Object.entries({ det: detCurves(), seconds: bySeconds() })) {
  writeFileSync(join(ROOT, `docs/${name}.svg`), `${await page.evaluate(draw, chart)}\n`);
}
await browser.close();
