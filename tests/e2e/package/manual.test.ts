// The manual's links lead somewhere, and its commands run as printed, on simulated people.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { CLI, ROOT } from '../../../scripts/paths.ts';
import { cli, temporaryFolder } from '../support/data.ts';
import { commands } from '../support/docs.ts';

const read = (file: string) => readFileSync(resolve(ROOT, file), 'utf8');
const prose = (file: string) => read(file).replace(/```.*?```/gs, '');

/** The names that GitHub gives a page's headings. */
function anchors(file: string): string[] {
  return Array.from(prose(file).matchAll(/^#+ (.*)$/gm), ([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('no link is broken, or leads to a heading that stands twice', () => {
  const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const broken = ['README.md', 'CHANGELOG.md', ...docs.map((name) => `docs/${name}`)].flatMap(
    (file) =>
      Array.from(prose(file).matchAll(/\]\(([^)#]*)(?:#([^)]*))?\)/g))
        .filter(([, path, anchor]) => {
          const target = resolve(ROOT, path ? join(dirname(file), path) : file);
          if (!existsSync(target)) return true;
          return anchor && anchors(target).filter((it) => it === anchor).length !== 1;
        })
        .map(([link]) => `${file}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

for (const file of ['README.md', 'docs/embedding.md', 'docs/research.md', 'docs/command-line.md']) {
  test(`the commands of ${file} run in their order`, () => {
    const cwd = temporaryFolder();
    // This stands for the folder that a reader has collected.
    cli('simulate', '--people', '16', '--seconds', '70,35', '-o', join(cwd, 'recordings'));
    const lines = commands(file).filter((line) => /^(cursorprint|cp) /.test(line));
    assert.ok(lines.length >= 2);
    const env = { ...process.env, PATH: dirname(CLI) + delimiter + process.env.PATH };
    for (const command of lines) execFileSync('sh', ['-c', command], { cwd, env, stdio: 'pipe' });
  });
}
