import type { Remote } from 'comlink';
import { rootOf } from '../files/adding';
import { LabWorker } from './client';
import type { Look, Mapping, NamedFile, Outcome } from './protocol';
import type { LabApi } from './worker';

/** The visitor's files, read in a worker of their own. */
export class Dataset {
  /** The one file or folder, or else the first of them and how many follow. */
  readonly name: string;
  readonly #files: NamedFile[];
  readonly #worker = new LabWorker();
  #reading: Promise<Outcome> | undefined;

  constructor(
    readonly given: NamedFile[],
    readonly mapping: Mapping,
  ) {
    const [top = '', ...others] = new Set(given.map(({ path }) => path.split('/')[0]).sort());
    this.name = others.length === 0 ? top : `${top} and ${others.length} more`;
    // As on the command line, the folder that holds everything names nobody.
    const root = rootOf(given);
    this.#files = given
      .map(({ path, blob }) => ({ path: path.slice(root.length), blob }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  inspect(): Promise<Outcome> {
    this.#reading ??= this.#worker.use((api) => api.open(this.name, this.#files, this.mapping));
    return this.#reading;
  }

  /** The given files that are, or are archives of, those that the reader has named. */
  holding(named: string[]): NamedFile[] {
    const root = rootOf(this.given);
    return this.given.filter(({ path }) =>
      named.some((name) => `${root}${name}/`.startsWith(`${path}/`)),
    );
  }

  /** What to show of a reading: the table at fault, or else the first, and what came of it all. */
  look({ inspection, refusal }: Outcome): Promise<Look> {
    const file = refusal?.files.at(-1) ?? inspection?.readings[0]?.files[0];
    const shown = file ?? this.#files[0]?.path ?? '';
    return this.#worker.use((api) => api.look(this.#files, this.mapping, shown, refusal));
  }

  async use<T>(work: (api: Remote<LabApi>) => Promise<T>): Promise<T> {
    const { refusal } = await this.inspect();
    if (refusal) throw new Error(refusal.refusal);
    return this.#worker.use(work);
  }

  /** Cancels any work and frees the memory. The next use reads the files again. */
  stop(): void {
    this.#worker.stop();
    this.#reading = undefined;
  }
}
