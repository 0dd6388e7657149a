import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { messageOf } from '../../package/message';

type JobState<T> =
  | { status: 'idle' | 'busy' }
  | { status: 'done'; value: T }
  | { status: 'failed'; message: string };

/** The state of some asynchronous work. Only the latest run counts. */
export class Job<T> {
  readonly state = signal<JobState<T>>({ status: 'idle' });

  get value(): T | undefined {
    const state = this.state.value;
    return state.status === 'done' ? state.value : undefined;
  }

  get busy(): boolean {
    return this.state.value.status === 'busy';
  }

  async run(work: () => Promise<T>): Promise<void> {
    const started: JobState<T> = { status: 'busy' };
    this.state.value = started;
    let outcome: JobState<T>;
    try {
      outcome = { status: 'done', value: await work() };
    } catch (error) {
      outcome = { status: 'failed', message: messageOf(error) };
    }
    if (this.state.peek() === started) this.state.value = outcome;
  }

  clear(): void {
    this.state.value = { status: 'idle' };
  }
}

/** Runs `work` afresh whenever `inputs` change. */
export function useJob<T>(work: () => Promise<T>, inputs: unknown[]): Job<T> {
  const job = useMemo(() => new Job<T>(), inputs);
  useEffect(() => void job.run(work), [job]);
  return job;
}

/** A component's own job, and a way to start it that ignores a second press while it is busy. */
export function useAction(): [Job<unknown>, (work: () => Promise<unknown>) => void] {
  const job = useMemo(() => new Job<unknown>(), []);
  return [job, (work) => job.busy || void job.run(work)];
}
