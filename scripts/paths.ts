import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
export const PACKAGE = join(ROOT, 'dist/package');
export const SITE = join(ROOT, 'dist/site');

/** The command line, as `./build.sh build cli` compiles it. */
export const CLI = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/cursorprint');

/** The folder of public datasets, if there is one. */
export const DATA = process.env.CURSORPRINT_DATA ? resolve(process.env.CURSORPRINT_DATA) : null;
