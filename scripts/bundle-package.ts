import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { PACKAGE, ROOT } from './paths.ts';

const SOURCE = join(ROOT, 'www/package');

rmSync(PACKAGE, { recursive: true, force: true });
execFileSync('tsc', ['--project', SOURCE], { stdio: 'inherit' });

for (const [from, to] of [
  ['pkg/embed/cursorprint_bg.wasm', 'cursorprint.wasm'],
  ['pkg/collect/collect_bg.wasm', 'collect.wasm'],
  ['pkg/server/server_bg.wasm', 'server.wasm'],
  ['models/sapimouse.cpm', 'model.cpm'],
  ['www/package/README.md', 'README.md'],
  ['LICENSE', 'LICENSE'],
] as const) {
  copyFileSync(join(ROOT, from), join(PACKAGE, to));
}

// Some bundlers move a script away from its files, so the builds for them hold the files inside:
// Vite's development server before version 8 (https://github.com/vitejs/vite/issues/8427), and those
// for servers, such as Next.js's, which turn a file's address into one that only a browser can use.
const filesInside: Plugin = {
  name: 'files-inside',
  setup(bundler) {
    bundler.onLoad({ filter: /files\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /(\w+) = \(\) => new URL\(('.+'), import\.meta\.url\);/g,
        '$1 = () => $1Bytes; import $1Bytes from $2;',
      ),
      resolveDir: PACKAGE,
    }));
  },
};

const common: BuildOptions = {
  absWorkingDir: SOURCE,
  outdir: PACKAGE,
  bundle: true,
  minify: true,
  // Only wasm-bindgen's glue writes there, on paths that the package never takes.
  drop: ['console'],
  format: 'esm',
  target: 'es2022',
};
const forPages = { cursorprint: 'index.ts', collect: 'collect.ts' };
await build({ ...common, entryPoints: { ...forPages, server: 'server.ts' } });
const inside: BuildOptions = {
  ...common,
  plugins: [filesInside],
  loader: { '.wasm': 'binary', '.cpm': 'binary' },
};
await build({ ...inside, entryPoints: forPages, entryNames: 'development/[name]' });
await build({ ...inside, entryPoints: { 'server.bundled': 'server.ts' } });
// A Cloudflare Worker may not compile wasm. It imports a module that was compiled on deployment.
await build({
  ...inside,
  entryPoints: { 'server.workerd': 'server.ts' },
  external: ['./server.wasm'],
});

// The root's manifest, which serves an install from git, less what only the build needs.
const manifest = readFileSync(join(ROOT, 'package.json'), 'utf8');
const { imports, files, scripts, devDependencies, ...published } = JSON.parse(
  manifest.replaceAll('./dist/package/', './'),
);
writeFileSync(join(PACKAGE, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
