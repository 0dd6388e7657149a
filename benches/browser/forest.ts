// Fitting a forest in wasm, and classifying one window with it beside ml-random-forest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/paths.ts';
import { BASE } from '../../tests/e2e/support/site.ts';
import type * as InPage from './forest-page.ts';
import { inChromium, OURS, print } from './harness.ts';

const [fitTable = '', classifyTable = ''] = process.argv
  .slice(2)
  .map((file) => readFileSync(file, 'utf8'));

const SEEDS = [0, 1, 2, 3, 4];

function printRounds(job: string, who: string, rounds: InPage.Round[]): void {
  const seconds = rounds.map((round) => round.seconds);
  print({ job, who, seconds, accuracy: rounds.map((round) => round.accuracy) });
}

await inChromium(
  async (page) => {
    const bench = await page.evaluateHandle<typeof InPage>("import('./bench/forest-page.js')");

    const fits = await bench.evaluate(
      ({ fit }, { table, seeds }) => fit(JSON.parse(table), seeds),
      {
        table: fitTable,
        seeds: SEEDS,
      },
    );
    printRounds('wasm-fit', OURS, fits);

    const { ours, peer } = await bench.evaluate(
      ({ classify }, { table, seeds }) => classify(JSON.parse(table), seeds),
      { table: classifyTable, seeds: SEEDS },
    );
    printRounds('classify', OURS, ours);
    printRounds('classify', 'ml-random-forest', peer);
  },
  { [`${BASE}bench/`]: join(ROOT, 'pkg/bench') },
);
