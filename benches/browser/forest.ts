// Fitting a forest in wasm, and classifying one window with it beside ml-random-forest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/paths.ts';
import { BASE } from '../../tests/e2e/support/site.ts';
import type * as InPage from './forest-page.ts';
import { inChromium, print } from './harness.ts';

const [fitTable = '', classifyTable = ''] = process.argv
  .slice(2)
  .map((file) => readFileSync(file, 'utf8'));

function shape(table: string): string {
  const { rows, labels }: InPage.Rows = JSON.parse(table).train;
  return `100 trees, ${rows.length} rows, ${rows[0]?.length} features, ${new Set(labels).size} people`;
}

await inChromium(
  async (page) => {
    const bench = await page.evaluateHandle<typeof InPage>("import('./bench/forest-page.js')");

    const fits = await bench.evaluate(
      ({ fit }, table) => fit(JSON.parse(table), [0, 1, 2, 3, 4]),
      fitTable,
    );
    print({
      job: 'wasm-fit',
      ours_seconds: fits.map(({ seconds }) => seconds),
      peer: null,
      peer_seconds: [],
      ours_accuracy: fits.reduce((sum, { accuracy }) => sum + accuracy, 0) / fits.length,
      note: shape(fitTable),
    });

    const { ours, peer } = await bench.evaluate(
      ({ classify }, table) => classify(JSON.parse(table), 5),
      classifyTable,
    );
    print({
      job: 'classify',
      ours_seconds: ours.seconds,
      peer: 'ml-random-forest',
      peer_seconds: peer.seconds,
      ours_accuracy: ours.accuracy,
      peer_accuracy: peer.accuracy,
      note: `one row a call, the same trees in both; ${shape(classifyTable)}`,
    });
  },
  { [`${BASE}bench/`]: join(ROOT, 'pkg/bench') },
);
