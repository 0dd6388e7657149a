import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { modelBytes, withoutModel } from '../live/model';
import { Job } from '../parts/job';
import { LabWorker } from '../worker/client';
import { Dataset } from '../worker/dataset';
import type {
  Comparison,
  Inspection,
  Mapping,
  NamedFile,
  Refusal,
  Study,
  StudyOptions,
} from '../worker/protocol';

export const dataset = signal<Dataset | null>(null);
export const reading = new Job<Inspection | Refusal>();
/** The columns of the data's tables, for the form to offer. */
export const columns = new Job<string[]>();
/** What the form holds, whether it has been tried or not. */
export const answers = signal<Record<string, string>>({});

export const study = new Job<void>();
/** The last study that succeeded. It stays until another does. */
export const report = signal<(Study & { options: StudyOptions; data: Dataset }) | null>(null);
export const training = new Job<Uint8Array<ArrayBuffer>>();
export const progress = signal({ stage: '', share: 0 });

/** Tables of scores are read apart from the data, whose study may be cancelled. */
export const tablesWorker = new LabWorker();
export const scoring = new Job<Study | (Comparison & { names: string[] })>();
export const dictionary = new Job<void>();

export function clearLab(): void {
  dataset.value?.stop();
  tablesWorker.stop();
  dataset.value = null;
  report.value = null;
  answers.value = {};
  for (const job of [reading, columns, study, training, scoring, dictionary]) job.clear();
}

export async function openInLab(given: Promise<NamedFile[]>): Promise<void> {
  const files = await withoutModel(given);
  if (!files) return;
  clearLab();
  await reading.run(() => read(new Dataset(files)));
}

export function readAgain(mapping: Mapping): Promise<void> {
  cancel();
  study.clear();
  const files = dataset.value?.given ?? [];
  return reading.run(() => read(new Dataset(files, mapping)));
}

async function read(next: Dataset): Promise<Inspection | Refusal> {
  dataset.value = next;
  const outcome = await next.inspect();
  const refused = 'refusal' in outcome ? outcome.columns : null;
  if (refused) await columns.run(async () => refused);
  else if (!columns.value) await columns.run(() => next.columns());
  return outcome;
}

/** Evaluates, and then fits the model to keep, while the report is already on show. */
export async function runStudy(data: Dataset, options: StudyOptions): Promise<void> {
  const onProgress = () => {
    progress.value = { stage: 'preparing', share: 0 };
    return proxy((stage: string, share: number) => {
      progress.value = { stage, share };
    });
  };
  const fitsNothing = options.protocol === 'claims';
  await study.run(async () => {
    const tell = onProgress();
    const model = fitsNothing ? await modelBytes() : undefined;
    report.value = {
      ...(await data.use((api) => api.study({ ...options, model }, tell))),
      options,
      data,
    };
  });
  if (study.state.value.status !== 'done') return;
  requestAnimationFrame(() => document.getElementById('results')?.scrollIntoView());
  if (fitsNothing) return training.clear();
  const tell = onProgress();
  await training.run(async () => new Uint8Array(await data.use((api) => api.train(options, tell))));
}

export function cancel(): void {
  dataset.value?.stop();
  for (const job of [study, training]) if (job.busy) job.clear();
}
