// What the docs' code needs around it. The people are simulated, and so the model is theirs.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { PACKAGE } from '../../../scripts/paths.ts';
import { temporaryFolder } from '../support/data.ts';
import { fixed } from './host.ts';
import { SITE_MODEL } from './in-node.ts';

/** A project that has installed the package, with that model in the shipped one's place. */
export function withSimulatedModel() {
  const project = temporaryFolder();
  const installed = join(project, 'node_modules/cursorprint');
  cpSync(PACKAGE, installed, { recursive: true });
  cpSync(SITE_MODEL, join(installed, 'model.cpm'));
  return { project, installed };
}

export const html = (body: string) =>
  fixed(`<!doctype html><link rel="icon" href="data:,">${body}`, 'text/html');

/** Makes the instance that a snippet starts the page's `cp`, so that it can be given movement. */
export function catchInstance(page: Page, file: string, name: string) {
  return page.evaluate(`import('./${file}').then(({ ${name}: { prototype } }) => {
    const { start } = prototype;
    prototype.start = function () { globalThis.cp = this; start.call(this); };
  })`);
}
