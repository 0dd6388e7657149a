// The packed tarball, installed outside the checkout.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { ROOT } from '../../../scripts/paths.ts';
import { outcomeOf, project, run, testVite, WORKS, write } from './installed.ts';

test('works with no bundler', async (t) => {
  const folder = '../node_modules/cursorprint';
  const imports = {
    cursorprint: `${folder}/cursorprint.js`,
    'cursorprint/collect': `${folder}/collect.js`,
  };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  assert.equal(await outcomeOf(t, `${map}<script type="module" src="../main.js"></script>`), WORKS);
});

testVite(vite);

for (const mode of ['production', 'development'] as const) {
  test(`works in webpack, for ${mode}`, async (t) => {
    const output = { path: join(project, 'public'), filename: 'webpack.js' };
    const compiler = webpack({ mode, context: project, entry: './main.js', output });
    const stats = await promisify(compiler.run.bind(compiler))();
    assert.equal(stats?.hasErrors(), false, stats?.toString());
    assert.equal(await outcomeOf(t, '<script src="webpack.js"></script>'), WORKS);
  });
}

for (const [format, type] of [
  ['iife', 'text/javascript'],
  ['esm', 'module'],
] as const) {
  test(`bundled by esbuild as ${format}, it names each option to give, and then works`, async (t) => {
    const outfile = join(project, 'public/esbuild.js');
    const entryPoints = [join(project, 'main.js')];
    await esbuild.build({ entryPoints, outfile, format, bundle: true, logLevel: 'error' });
    const given = (files: object) =>
      outcomeOf(
        t,
        `<script>files = ${JSON.stringify(files)}</script><script type="${type}" src="esbuild.js"></script>`,
      );
    const [wasm, model, collect] = ['cursorprint.wasm', 'model.cpm', 'collect.wasm'].map(
      (file) => `../node_modules/cursorprint/${file}`,
    );
    assert.match(await given({}), /give load\(\) the option "wasm"/);
    assert.match(await given({ wasm }), /give load\(\) the option "model"/);
    assert.equal(await given({ wasm, model, collect }), WORKS);
  });
}

test('loads in Node, where the page and the server meet, and lets the process end', () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { Cursorprint } from 'cursorprint';
    import { Matcher } from 'cursorprint/server';
    const [cursorprint, matcher] = [await Cursorprint.load({ store: 'shop' }), await Matcher.load()];
    cursorprint.push(JSON.parse(readFileSync('public/recording.json')));
    const sample = cursorprint.sample({ span: 'session' });
    console.log(matcher.verify(sample, matcher.enrol(sample)).reason);`;
  assert.equal(run(process.execPath, '--input-type=module', '--eval', script), 'replayed');
});

test('has types that a strict project can use', () => {
  const source = `import { Cursorprint, type Verdict } from 'cursorprint';
    import { Collector } from 'cursorprint/collect';
    import { Matcher } from 'cursorprint/server';
    (await Matcher.load()).enrol((await Collector.load()).sample()) satisfies Uint8Array;
    const cursorprint = await Cursorprint.load({ store: false });
    cursorprint.addEventListener('verdict', ({ detail }) => detail satisfies Verdict);
    // @ts-expect-error: there is no such set
    cursorprint.features('all');`;
  write('use.ts', source);
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  assert.equal(run(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'), '');
});
