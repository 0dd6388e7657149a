// The manual's commands that install or serve something, as printed, on a clone of the last commit.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { ROOT } from '../../scripts/paths.ts';
import { temporaryFolder } from '../e2e/support/data.ts';
import { commands, snippets } from '../e2e/support/docs.ts';

const checkout = temporaryFolder();
execFileSync('git', ['clone', '--quiet', ROOT, checkout]);
// Every build shares the compiled dependencies.
const CARGO_TARGET_DIR = process.env.CARGO_TARGET_DIR ?? join(checkout, 'target');

/** Runs a line in a folder, with the programs that were installed into `home`. */
function run(line: string, home: string, cwd = home): string {
  const PATH = join(home, 'bin') + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, CARGO_TARGET_DIR, CARGO_INSTALL_ROOT: home };
  return execFileSync('sh', ['-c', line], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

function printed(file: string, start: RegExp, count: number): string[] {
  const lines = commands(file).filter((line) => start.test(line));
  assert.equal(lines.length, count);
  return lines;
}

function newPython(): string {
  const home = temporaryFolder();
  execFileSync('python3', ['-m', 'venv', home]);
  return home;
}

function assertReadmeRunsIn(home: string): void {
  writeFileSync(join(home, 'example.py'), snippets('README.md').join('\n'));
  assert.match(run('python -I example.py', home), /^accept\n/);
}

test('cargo installs the command line', () => {
  const home = temporaryFolder();
  for (const line of printed('README.md', /^(cargo|cursorprint) /, 3)) run(line, home, checkout);
  assert.ok(existsSync(join(home, 'bin/cursorprint')) && existsSync(join(checkout, 'report.html')));
});

test("the README's first command serves the demo and the shop", async (t) => {
  const [line] = printed('README.md', /^\.\/build\.sh serve/, 1);
  const env = { ...process.env, CARGO_TARGET_DIR };
  const server = spawn('sh', ['-c', `exec ${line}`], {
    cwd: checkout,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  t.after(() => server.kill());
  const statuses = [];
  for await (const said of createInterface(server.stdout)) {
    const [address] = said.match(/http:\S+?(?=,|$)/) ?? [];
    if (address) statuses.push((await fetch(address)).status);
    if (said.startsWith('Stop')) break;
  }
  assert.deepEqual(statuses, [200, 200, 200]);
});

test('npm installs the package from a tarball and from git', () => {
  const [pack = '', ...installs] = printed('docs/embedding.md', /^npm /, 3);
  run(`./build.sh build package && ${pack}`, checkout);
  for (const line of installs) {
    const project = temporaryFolder();
    run('npm init --yes', project);
    run(line.replace('/path/to/checkout', checkout).replace('path/to', checkout), project);
    const script = `import { Cursorprint } from "cursorprint"; import { Matcher } from "cursorprint/server";
      console.log((await Cursorprint.load()).model.set, (await Matcher.load()).measure([]).accounts)`;
    assert.equal(run(`node --input-type=module --eval '${script}'`, project), 'full 0\n');
  }
});

test("pip installs the package and makes a wheel, which runs the README's example", () => {
  const [home, other] = [newPython(), newPython()];
  for (const line of printed('docs/python.md', /^pip /, 3)) run(line, home, checkout);
  assertReadmeRunsIn(home);
  const wheel = readdirSync(checkout).find((name) => /-abi3-.*\.whl$/.test(name));
  run(`pip install ${join(checkout, `${wheel}`)}`, other);
  assertReadmeRunsIn(other);

  for (const line of printed('docs/research.md', /^(pip|python) /, 2)) run(line, home, checkout);
  assert.ok(existsSync(join(checkout, 'det.png')));
});

test('pip installs it from git', () => {
  const home = newPython();
  run(`pip install git+file://${checkout}`, home);
  assertReadmeRunsIn(home);
});
