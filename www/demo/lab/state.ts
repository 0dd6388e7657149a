import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { Job } from '../parts/job';
import { Dataset } from '../worker/dataset';
import type {
  Inspection,
  Mapping,
  NamedFile,
  Refusal,
  Study,
  StudyOptions,
} from '../worker/protocol';

export const dataset = signal<Dataset | null>(null);
export const reading = new Job<Inspection | Refusal>();
/** The columns of a table that was not recognised, kept while the visitor tries mappings. */
export const columns = signal<string[]>([]);

export const study = new Job<Study & { options: StudyOptions }>();
export const training = new Job<Uint8Array<ArrayBuffer>>();
export const progress = signal({ stage: '', share: 0 });

export function clearLab(): void {
  dataset.value?.stop();
  dataset.value = null;
  for (const job of [reading, study, training]) job.clear();
}

export function openInLab(files: Promise<NamedFile[]>): Promise<void> {
  clearLab();
  columns.value = [];
  return reading.run(async () => read(new Dataset(await files)));
}

export function readAgain(mapping: Mapping): Promise<void> {
  dataset.value?.stop();
  const files = dataset.value?.given ?? [];
  return reading.run(() => read(new Dataset(files, mapping)));
}

async function read(next: Dataset): Promise<Inspection | Refusal> {
  dataset.value = next;
  const outcome = await next.inspect();
  if ('refusal' in outcome && outcome.columns) columns.value = outcome.columns;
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
  training.clear();
  await study.run(async () => {
    const report = onProgress();
    return { ...(await data.use((api) => api.study(options, report))), options };
  });
  if (!study.value) return;
  requestAnimationFrame(() => document.getElementById('results')?.scrollIntoView());
  const report = onProgress();
  await training.run(
    async () => new Uint8Array(await data.use((api) => api.train(options, report))),
  );
}

export function cancel(): void {
  dataset.value?.stop();
  for (const job of [study, training]) if (job.busy) job.clear();
}
