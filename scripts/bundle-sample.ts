// The sample site takes the built package as it is, the way a site without a bundler would.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { PACKAGE, ROOT, SITE } from './paths.ts';

const source = join(ROOT, 'www/sample');
const output = join(SITE, 'sample');

cpSync(join(source, 'static'), output, { recursive: true });
for (const file of ['collect.js', 'collect.wasm']) {
  cpSync(join(PACKAGE, file), join(output, 'cursorprint', file));
}

await build({
  entryPoints: [join(source, 'main.ts')],
  outdir: output,
  bundle: true,
  format: 'esm',
  alias: { 'cursorprint/collect': './cursorprint/collect.js' },
  external: ['./cursorprint/collect.js'],
});

const layout = readFileSync(join(source, 'layout.html'), 'utf8');
for (const name of readdirSync(join(source, 'pages'))) {
  const content = readFileSync(join(source, 'pages', name), 'utf8');
  const page = layout
    .replace('{{title}}', content.match(/<h1>(.*)<\/h1>/)?.[1] ?? '')
    .replace(`<a href="${name}"`, '$& aria-current="page"')
    .replace('{{content}}', content);
  writeFileSync(join(output, name), page);
}
