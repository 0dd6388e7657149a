import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/paths.ts';

/** The HTML, JavaScript and Python blocks of a Markdown file, from a heading on, exactly as they stand. */
export function snippets(file: string, heading = '# '): string[] {
  const text = readFileSync(join(ROOT, file), 'utf8');
  assert.ok(text.includes(heading), `${file} has no ${heading}`);
  const blocks = text.slice(text.indexOf(heading)).matchAll(/```(?:html|jsx?|python)\n(.*?)```/gs);
  return Array.from(blocks, ([, code = '']) => code);
}

/** The lines of a Markdown file's shell blocks, exactly as they stand. */
export function commands(file: string): string[] {
  const blocks = readFileSync(join(ROOT, file), 'utf8').matchAll(/```sh\n(.*?)```/gs);
  return Array.from(blocks).flatMap(([, block = '']) => block.trim().split('\n'));
}

export function snippet(file: string, heading: string): string {
  return snippets(file, `## ${heading}\n`)[0] ?? assert.fail(`${heading} has no code`);
}
