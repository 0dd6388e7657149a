import { expose, proxy } from 'comlink';
import init, {
  columnsOf,
  compareTables,
  type Data,
  defend,
  describeFeatures,
  families,
  Preview,
  Reader,
  scoreTable,
  toCsv,
} from '#lab';
import { messageOf } from '../../package/message';
import { inFormTerms } from '../files/advice';
import type {
  Comparison,
  Inspection,
  Mapping,
  NamedFile,
  OnProgress,
  Refusal,
  Study,
  StudyOptions,
} from './protocol';

/** Hidden files, which the Rust reader skips, are left to it. */
const PARQUET = /(^|\/)[^./][^/]*\.(parquet|pq)$/i;

let wasm: Promise<unknown> | undefined;

function ready(): Promise<unknown> {
  wasm ??= init().catch((error) => {
    wasm = undefined;
    throw error;
  });
  return wasm;
}

async function read(name: string, files: NamedFile[], mapping: Mapping): Promise<Data> {
  await ready();
  const reader = new Reader(mapping);
  for (const file of files) {
    Reader.checkSize(file.path, file.blob.size);
    if (PARQUET.test(file.path)) await (await import('./parquet')).addParquet(reader, file);
    else reader.addFile(file.path, new Uint8Array(await file.blob.arrayBuffer()));
  }
  return reader.finish(name);
}

async function bytesOf({ path, blob }: NamedFile): Promise<Uint8Array> {
  await ready();
  Reader.checkSize(path, blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

async function columnsOfFile(file: NamedFile): Promise<string[]> {
  if (PARQUET.test(file.path)) return (await import('./parquet')).parquetColumns(file);
  return columnsOf(file.path, await bytesOf(file));
}

function refusalOf(error: unknown): Refusal {
  const { files = [], columns = null }: Partial<Refusal> = Object(error);
  // What the reader says of a malformed answer has passed through an error of JavaScript's.
  return { refusal: inFormTerms(messageOf(error).replace(/^Error: /, '')), files, columns };
}

let opened: Data | undefined;

function data(): Data {
  if (!opened) throw new Error('No data is open');
  return opened;
}

const api = {
  /** The events of a file that holds one session. */
  async readSession(file: NamedFile): Promise<Float64Array> {
    const one = await read(file.path, [file], {});
    const events = one.events(0);
    one.free();
    return events;
  },

  /** Reads a dataset, and keeps it for the calls below. */
  async open(name: string, files: NamedFile[], mapping: Mapping): Promise<Inspection | Refusal> {
    try {
      opened = await read(name, files, mapping);
      return opened.inspect();
    } catch (error) {
      return refusalOf(error);
    }
  },

  /** The columns of the first file that has any. `open` has said what is wrong with the others. */
  async columns(files: NamedFile[]): Promise<string[]> {
    for (const file of files) {
      const columns = await columnsOfFile(file).catch(() => []);
      if (columns.length > 0) return columns;
    }
    return [];
  },

  events: (session: number): Float64Array => data().events(session),

  study(options: StudyOptions, onProgress: OnProgress): Study {
    try {
      return data().study(options, onProgress);
    } catch (error) {
      throw new Error(inFormTerms(messageOf(error)));
    }
  },

  train: (options: StudyOptions, onProgress: OnProgress): Uint8Array =>
    data().train(options, onProgress),

  families: () => ready().then(families),

  dictionary: () => ready().then(() => describeFeatures('full')),

  score: async (table: NamedFile): Promise<Study> =>
    scoreTable(table.path, await bytesOf(table), 0),

  compare: async (a: NamedFile, b: NamedFile): Promise<Comparison> =>
    compareTables(a.path, await bytesOf(a), b.path, await bytesOf(b), 0),

  defend: (events: Float64Array, defence: string, seed: number) =>
    ready().then(() => defend(events, defence, seed)),

  toCsv: (events: Float64Array) => ready().then(() => toCsv(events)),

  preview: (defence: string) => ready().then(() => proxy(new Preview(defence))),
};

export type LabApi = typeof api;

expose(api);
