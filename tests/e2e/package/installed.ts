// A project outside the checkout that has installed the packed tarball, for the file that imports it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, type TestContext, test } from 'node:test';
import type * as vite8 from 'vite';
import type * as vite6 from 'vite-6';
import type * as vite7 from 'vite-7';
import { PACKAGE, SITE } from '../../../scripts/paths.ts';
import { simulated, temporaryFolder } from '../support/data.ts';
import { snippet } from '../support/docs.ts';
import { BASE, useSite } from '../support/site.ts';

export const project = temporaryFolder();
const site = useSite({ [BASE]: project });
const { user, events } = simulated(3, 'short');
export const WORKS = `true ${user} true`;

export const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' }).trim();

export const write = (file: string, text: string) => writeFileSync(join(project, file), text);

const page = (body: string) => `<!doctype html><link rel="icon" href="data:,">${body}`;

// Its title says what came of it. `files` holds the options that a page gives, if any.
const MAIN = `
  import { Cursorprint } from 'cursorprint';
  import { Collector } from 'cursorprint/collect';
  async function main({ wasm, model, collect } = globalThis.files ?? {}) {
    // A sample tells how long ago its input came.
    Date.now = () => 0;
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

export function outcomeOf(t: TestContext, body: string): Promise<string> {
  write('public/page.html', page(body));
  return outcome(t, 'public/page.html');
}

/** Defines the tests of one version of Vite. */
export function testVite(vite: typeof vite6 | typeof vite7 | typeof vite8): void {
  const [version] = vite.version.split('.');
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
