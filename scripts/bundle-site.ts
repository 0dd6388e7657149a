import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT, SITE } from './paths.ts';
import { indexRecordings } from './recordings.ts';

const DEMO = join(ROOT, 'www/demo');

await build({
  configFile: false,
  root: DEMO,
  base: './',
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir: SITE,
    emptyOutDir: true,
    target: 'es2022',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ['index.html', 'study/index.html'].map((page) => join(DEMO, page)) },
  },
});

const simulated = join(SITE, 'simulated');
cpSync(join(ROOT, 'pkg/simulated'), simulated, { recursive: true });
writeFileSync(join(simulated, 'index.json'), indexRecordings(simulated));

// Real recordings are never deployed: only the local server lists any.
mkdirSync(join(SITE, 'recordings'));
writeFileSync(join(SITE, 'recordings/index.json'), '[]');
