// The packed tarball, installed outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, type TestContext, test } from 'node:test';
import { build, createServer } from 'vite';
import { PACKAGE, ROOT, SITE } from '../../../scripts/paths.ts';
import { simulated, temporaryFolder } from '../support/data.ts';
import { BASE, useSite } from '../support/site.ts';

const project = temporaryFolder();
const site = useSite({ [BASE]: project });
const { user, events } = simulated(3, 'short');

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' }).trim();

const page = (specifier: string) => `<!doctype html>
  <link rel="icon" href="data:,">
  <script type="module">
    import { Cursorprint } from '${specifier}';
    const shipped = await Cursorprint.load();
    const cursorprint = await Cursorprint.load({ model: 'cohort.cpm' });
    cursorprint.push(await (await fetch('recording.json')).json());
    document.title = shipped.model.people.length + ' ' + cursorprint.verdict().candidates[0].user;
  </script>`;

before(() => {
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  const tarball = run('npm', 'pack', '--silent', PACKAGE);
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
  const files = join(project, 'public');
  cpSync(join(SITE, 'simulated/model.cpm'), join(files, 'cohort.cpm'));
  writeFileSync(join(files, 'recording.json'), JSON.stringify(events));
  writeFileSync(join(files, 'plain.html'), page('../node_modules/cursorprint/cursorprint.js'));
  writeFileSync(join(project, 'index.html'), page('cursorprint'));
});

async function assertIdentifies(t: TestContext, address: string): Promise<void> {
  const { page, errors } = await site.visit(t, address);
  await page.waitForFunction(() => document.title).catch(() => assert.fail(errors.join('\n')));
  assert.equal(await page.title(), `96 ${user}`);
}

test('works from one script tag, with no bundler', (t) => assertIdentifies(t, 'public/plain.html'));

test('works in a Vite build', async (t) => {
  await build({ root: project, base: './', configFile: false, logLevel: 'warn' });
  await assertIdentifies(t, 'dist/');
});

test("works in Vite's development server", async (t) => {
  const server = await createServer({
    root: project,
    configFile: false,
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  await assertIdentifies(t, server.resolvedUrls?.local[0] ?? '');
});

test('imports where there is no DOM, as in server-side rendering', () => {
  const script = "console.log(typeof (await import('cursorprint')).Cursorprint.load)";
  assert.equal(run(process.execPath, '--input-type=module', '--eval', script), 'function');
});

test('has types that a strict project can use', () => {
  const source = `import { Cursorprint, type Verdict } from 'cursorprint';
    const cursorprint = await Cursorprint.load({ store: false });
    cursorprint.addEventListener('verdict', ({ detail }) => detail satisfies Verdict);
    // @ts-expect-error: there is no such set
    cursorprint.features('all');`;
  writeFileSync(join(project, 'use.ts'), source);
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  assert.equal(run(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'), '');
});
