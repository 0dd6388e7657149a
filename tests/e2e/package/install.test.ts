// The packed tarball, installed outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, type TestContext, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite8 from 'vite';
import * as vite6 from 'vite-6';
import * as vite7 from 'vite-7';
import webpack from 'webpack';
import { PACKAGE, ROOT, SITE } from '../../../scripts/paths.ts';
import { simulated, temporaryFolder } from '../support/data.ts';
import { snippet } from '../support/docs.ts';
import { BASE, useSite } from '../support/site.ts';

const project = temporaryFolder();
const site = useSite({ [BASE]: project });
const { user, events } = simulated(3, 'short');
const WORKS = `true ${user} true`;

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' }).trim();

const write = (file: string, text: string) => writeFileSync(join(project, file), text);

const page = (body: string) => `<!doctype html><link rel="icon" href="data:,">${body}`;

// Its title says what came of it. `files` holds the options that a page gives, if any.
const MAIN = `
  import { Cursorprint } from 'cursorprint';
  import { Collector } from 'cursorprint/collect';
  async function main({ wasm, model, collect } = globalThis.files ?? {}) {
    const shipped = await Cursorprint.load({ wasm, model });
    const cursorprint = await Cursorprint.load({ model: 'cohort.cpm' });
    const collector = await Collector.load({ wasm: collect });
    const events = await (await fetch('recording.json')).json();
    for (const each of [cursorprint, collector]) each.push(events);
    const alike = String(collector.sample()) === String(cursorprint.sample());
    return [shipped.model.reference, cursorprint.verdict().candidates[0].user, alike].join(' ');
  }
  main().catch(String).then((title) => { document.title = title; });`;

before(() => {
  write('package.json', '{ "private": true, "type": "module" }');
  const tarball = run('npm', 'pack', '--silent', PACKAGE);
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
  mkdirSync(join(project, 'public'));
  cpSync(join(SITE, 'simulated/model.cpm'), join(project, 'public/cohort.cpm'));
  write('public/recording.json', JSON.stringify(events));
  write('main.js', MAIN);
  write('index.html', page('<script type="module" src="main.js"></script>'));
  const quickStart = snippet('docs/embedding.md', 'Quick start');
  write(
    'quick-start.html',
    page(quickStart.replace('./cursorprint/cursorprint.js', 'cursorprint')),
  );
});

async function outcome(t: TestContext, address: string): Promise<string> {
  const { page, errors } = await site.visit(t, address);
  await page.waitForFunction(() => document.title).catch(() => assert.fail(errors.join('\n')));
  return page.title();
}

function outcomeOf(t: TestContext, body: string): Promise<string> {
  write('public/page.html', page(body));
  return outcome(t, 'public/page.html');
}

test('works with no bundler', async (t) => {
  const folder = '../node_modules/cursorprint';
  const imports = {
    cursorprint: `${folder}/cursorprint.js`,
    'cursorprint/collect': `${folder}/collect.js`,
  };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  assert.equal(await outcomeOf(t, `${map}<script type="module" src="../main.js"></script>`), WORKS);
});

for (const [version, vite] of Object.entries({ 6: vite6, 7: vite7, 8: vite8 })) {
  const plain = { root: project, configFile: false, logLevel: 'warn' } as const;

  test(`works in a build of Vite ${version}, as does the quick start`, async (t) => {
    const input = ['index.html', 'quick-start.html'].map((file) => join(project, file));
    // Each run of Vite leaves its mode here, for the next to pick up.
    process.env.NODE_ENV = 'production';
    await vite.build({ ...plain, base: './', build: { rollupOptions: { input } } });
    assert.equal(await outcome(t, 'dist/'), WORKS);
    const { page } = await site.visit(t, 'dist/quick-start.html');
    await page.waitForFunction("document.querySelector('#enrol').onclick");
  });

  test(`works in the development server of Vite ${version}`, async (t) => {
    process.env.NODE_ENV = 'development';
    const server = await vite.createServer({ ...plain, server: { host: '127.0.0.1', port: 0 } });
    t.after(() => server.close());
    await server.listen();
    assert.equal(await outcome(t, server.resolvedUrls?.local[0] ?? ''), WORKS);
  });
}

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
