import { bytes, type Check, isA, refuse } from './arguments.ts';
import { messageOf } from './message.ts';
import type { Source, WasmSource } from './types.ts';

type Init = (options: { module_or_path: Uint8Array }) => Promise<unknown>;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

const instantiated = new Map<Init, Promise<unknown>>();

const isAddress = (value: unknown): value is string | URL =>
  typeof value === 'string' || isA('URL', value);

export const source: Check<Source> = (name, value) => {
  if (value && isAddress(value)) return value;
  return typeof value === 'object' && value ? bytes(name, value) : refuse(name, 'an address');
};

export const wasmSource: Check<WasmSource> = (name, value) =>
  isA('WebAssembly.Module', value) ? (value as object) : source(name, value);

/** Instantiates one of the wasm builds, once a page. A failure can be tried again. */
export function loadWasm(init: Init, given: WasmSource | undefined, shipped: () => Source) {
  // Compiling from bytes needs no particular MIME type, and streaming gains nothing at this size.
  const compile = (module: Uint8Array) =>
    init({ module_or_path: module }).catch(async (error) => {
      await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).catch(() => {
        throw new Error("the Content Security Policy's script-src must allow 'wasm-unsafe-eval'");
      });
      throw error;
    });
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
  given: WasmSource | undefined,
  shipped: () => Source,
  open: (file: Uint8Array) => T | Promise<T>,
): Promise<T> {
  let what = `the ${option}`;
  try {
    const file = given ?? shipped();
    // Bytes, or a compiled module.
    if (!isAddress(file)) return await open(file as Uint8Array);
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
