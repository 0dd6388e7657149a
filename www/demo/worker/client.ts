import { type Remote, wrap } from 'comlink';
import { NOT_DOWNLOADED } from '../parts/downloaded';
import type { LabApi } from './worker';

/** The lab's wasm in a worker of its own, which starts when it is first needed. */
export class LabWorker {
  #running: { worker: Worker; api: Remote<LabApi>; failure: Promise<never> } | undefined;

  /** Runs `work` with the worker, and rejects if the worker cannot be loaded. */
  use<T>(work: (api: Remote<LabApi>) => Promise<T>): Promise<T> {
    this.#running ??= this.#start();
    return Promise.race([work(this.#running.api), this.#running.failure]);
  }

  /** Ends the worker at once, with all that it holds. Work in hand never settles. */
  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }

  #start() {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const failure = new Promise<never>((_, reject) => {
      worker.onerror = () => {
        this.stop();
        reject(new Error(NOT_DOWNLOADED));
      };
    });
    return { worker, api: wrap<LabApi>(worker), failure };
  }
}
