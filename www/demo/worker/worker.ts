import { expose, proxy } from 'comlink';
import init, { type Data, defend, Preview, Reader, toCsv } from '#lab';
import { messageOf } from '../../package/message';
import { passingOver } from '../files/answers';
import { downloaded } from '../parts/downloaded';
import { amount } from '../parts/format';
import type {
  Inspection,
  Look,
  Mapping,
  NamedFile,
  OnProgress,
  Outcome,
  Refusal,
  Study,
  StudyOptions,
  TablePreview,
} from './protocol';

const PARQUET = /\.(pq|parquet(\.(gzip|snappy|brotli|lz4|zstd))?)$/i;
const PASSED_OVER = /(^|\/)\.|^_.*\/|\/_/;

/** The files that the Rust reader passes over are left to it. */
const isParquet = ({ path }: NamedFile) => PARQUET.test(path) && !PASSED_OVER.test(path);

/** How many events the small trail has. */
const TRAIL_EVENTS = 600;

let wasm: Promise<unknown> | undefined;

function ready(): Promise<unknown> {
  wasm ??= downloaded(init()).catch((error) => {
    wasm = undefined;
    throw error;
  });
  return wasm;
}

const parquet = () => downloaded(import('./parquet'));

async function read(name: string, files: NamedFile[], mapping: Mapping): Promise<Data> {
  await ready();
  const reader = new Reader(JSON.stringify(mapping));
  for (const file of files) {
    Reader.checkSize(file.path, file.blob.size);
    if (isParquet(file)) await (await parquet()).addParquet(reader, file);
    else reader.addFile(file.path, new Uint8Array(await file.blob.arrayBuffer()));
  }
  return reader.finish(name);
}

async function bytesOf({ path, blob }: NamedFile): Promise<Uint8Array> {
  await ready();
  Reader.checkSize(path, blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

async function previewOf(files: NamedFile[], mapping: Mapping, wanted: string) {
  const file = files.find(({ path }) => `${wanted}/`.startsWith(`${path}/`));
  if (!file) return null;
  const reader = new Reader(JSON.stringify(mapping));
  const preview: TablePreview | null = isParquet(file)
    ? await (await parquet()).previewParquet(reader, file)
    : reader.previewFile(file.path, await bytesOf(file), wanted);
  reader.free();
  return preview;
}

function resultOf(data: Data, { users, sessions, kinds }: Inspection = data.inspect()) {
  const [People, Sessions] = [amount(users), amount(sessions)];
  const counts = { People, Sessions, Moves: amount(kinds.moves), Clicks: amount(kinds.presses) };
  return { counts, trail: data.events(0, TRAIL_EVENTS) };
}

/** What the files would give if the columns in question were left unread. */
async function provisionalResult(files: NamedFile[], mapping: Mapping, { questions }: Refusal) {
  const passing = passingOver(mapping, questions);
  if (!passing) return null;
  const data = await read('', files, passing);
  const result = resultOf(data);
  data.free();
  return result;
}

let opened: Data | undefined;
let inspection: Inspection | undefined;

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
  async open(name: string, files: NamedFile[], mapping: Mapping): Promise<Outcome> {
    try {
      opened = await read(name, files, mapping);
      inspection = opened.inspect();
      return { inspection };
    } catch (error) {
      const { files = [], questions = [] }: Partial<Refusal> = Object(error);
      return { refusal: { refusal: messageOf(error), files, questions } };
    }
  },

  /** What to show of the table `file`, after `open`, which has said what is wrong with it. */
  async look(files: NamedFile[], mapping: Mapping, file: string, refusal?: Refusal): Promise<Look> {
    const table = await previewOf(files, mapping, file).catch(() => null);
    const result = refusal
      ? await provisionalResult(files, mapping, refusal).catch(() => null)
      : resultOf(data(), inspection);
    return { file, table, result };
  },

  events: (session: number): Float64Array => data().events(session),

  study: (options: StudyOptions, onProgress: OnProgress): Study =>
    data().study(options, onProgress),

  train: (options: StudyOptions, onProgress: OnProgress): Uint8Array =>
    data().train(options, onProgress),

  defend: (events: Float64Array, defence: string, seed: number) =>
    ready().then(() => defend(events, defence, seed)),

  toCsv: (events: Float64Array) => ready().then(() => toCsv(events)),

  preview: (defence: string) => ready().then(() => proxy(new Preview(defence))),
};

export type LabApi = typeof api;

expose(api);
