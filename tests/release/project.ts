// A project outside the checkout. Its dependencies are too heavy for the root's package.json.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TestContext } from 'node:test';
import { PACKAGE } from '../../scripts/paths.ts';
import { temporaryFolder } from '../e2e/support/data.ts';

export class Project {
  readonly #options;

  /** Installs the packed tarball and the other packages, and writes the files. */
  constructor(packages: string[], files: Record<string, string>, env: Record<string, string>) {
    const cwd = temporaryFolder();
    this.#options = { cwd, env: { ...process.env, XDG_CONFIG_HOME: join(cwd, '.config'), ...env } };
    const manifest = { 'package.json': '{ "private": true, "type": "module" }' };
    for (const [file, text] of Object.entries({ ...manifest, ...files })) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), text);
    }
    const npm = (...args: string[]) => execFileSync('npm', args, { cwd, encoding: 'utf8' }).trim();
    const tarball = `./${npm('pack', '--silent', PACKAGE)}`;
    npm('install', '--no-audit', '--no-fund', '--ignore-scripts', tarball, ...packages);
  }

  run(program: string, ...args: string[]): void {
    execFileSync(`node_modules/.bin/${program}`, args, this.#options);
  }

  /** Runs a server until the test ends. Gives the address that it prints, and all its output. */
  async serve(test: TestContext, program: string, ...args: string[]) {
    const server = spawn(`node_modules/.bin/${program}`, args, this.#options);
    const ended = once(server, 'exit');
    // Asked politely, Next.js waits for the browser's open connections.
    test.after(() => Promise.all([server.kill(program === 'next' ? 'SIGKILL' : 'SIGTERM'), ended]));
    let output = '';
    const origin = await new Promise<string>((resolve, reject) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on('data', (text) => {
          output += text;
          const address = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/)?.[0];
          if (address && output.includes('Ready')) resolve(address);
        });
      }
      ended.then(() => reject(new Error(output)));
    });
    return { origin, output: () => output };
  }
}
