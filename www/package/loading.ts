import { bytes, type Check, isA, refuse } from './arguments.ts';
import { messageOf } from './message.ts';
import type { Source } from './types.ts';

type Init = (options: { module_or_path: Uint8Array }) => Promise<unknown>;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

const instantiated = new Map<Init, Promise<unknown>>();

export const source: Check<Source> = (name, value) => {
  if (isA('URL', value) || (value && typeof value === 'string')) return value as Source;
  return typeof value === 'object' && value ? bytes(name, value) : refuse(name, 'an address');
};

/** Instantiates one of the wasm builds, once a page. A failure can be tried again. */
export function loadWasm(init: Init, given: Source | undefined, shipped: () => Source) {
  // Compiling from bytes needs no particular MIME type, and streaming gains nothing at this size.
  const compile = async (module: Uint8Array) => {
    await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).catch(() => {
      throw new Error("the Content Security Policy's script-src must allow 'wasm-unsafe-eval'");
    });
    await init({ module_or_path: module });
  };
  const loading =
    instantiated.get(init) ??
    loadFile('wasm', given, shipped, compile).catch((error) => {
      instantiated.delete(init);
      throw error;
    });
  instantiated.set(init, loading);
  return loading;
}

/** Gives `open` the file that an option names, or the shipped one. Errors say which, and why. */
export async function loadFile<T>(
  option: 'wasm' | 'model',
  given: Source | undefined,
  shipped: () => Source,
  open: (file: Uint8Array) => T | Promise<T>,
): Promise<T> {
  let what = `the ${option}`;
  try {
    const file = given ?? shipped();
    if (file instanceof Uint8Array) return await open(file);
    // Asked for in this way, Node's module is hidden from bundlers.
    const disk = globalThis.process?.getBuiltinModule?.('node:fs/promises');
    const onDisk = disk && (globalThis.location ? /^file:/ : /^(?!https?:)/).test(`${file}`);
    what += ` ${onDisk ? file : new Request(file).url}`;
    if (onDisk)
      return await open(await disk.readFile(/^file:/.test(`${file}`) ? new URL(file) : file));
    const response = await fetch(file);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await open(new Uint8Array(await response.arrayBuffer()));
  } catch (cause) {
    const advice = given ? '' : `. If it lies elsewhere, give load() the option "${option}"`;
    throw new Error(`Cursorprint could not load ${what}: ${messageOf(cause)}${advice}`, { cause });
  }
}
