import init, { Engine } from '#embed';
import { bytes } from './arguments.ts';
import { messageOf } from './message.ts';
import type { LoadOptions } from './types.ts';

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

let instantiated: Promise<unknown> | undefined;

/** Fetches the wasm (once a page) and the model, and reads the model. */
export async function loadEngine({ model, wasm, record }: LoadOptions): Promise<Engine> {
  instantiated ??= instantiate(wasm ?? new URL('./cursorprint.wasm', import.meta.url));
  const source = model ?? new URL('./model.cpm', import.meta.url);
  const given = typeof source !== 'string' && !(source instanceof URL);
  const what = given ? 'the given model' : `the model ${absolute(source)}`;
  const [file] = await Promise.all([
    given ? bytes('model', source) : explain(what, () => download(source)),
    instantiated,
  ]);
  return explain(what, () => new Engine(file, record === true));
}

// Compiling from bytes needs no particular MIME type, and streaming gains nothing at this size.
async function instantiate(url: string | URL): Promise<void> {
  try {
    await explain(absolute(url), async () => {
      const module = await download(url);
      await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).catch(() => {
        throw new Error("the Content Security Policy's script-src must allow 'wasm-unsafe-eval'");
      });
      await init({ module_or_path: module });
    });
  } catch (error) {
    instantiated = undefined;
    throw error;
  }
}

async function download(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function absolute(url: string | URL): string {
  return new Request(url).url;
}

async function explain<T>(what: string, load: () => T | Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    throw new Error(`Cursorprint could not load ${what}: ${messageOf(cause)}`, { cause });
  }
}
