import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { isScoreTable, withAdded } from '../files/adding';
import { OpenedFiles } from '../files/opened';
import { intake, modelBytes, withoutModel } from '../live/model';
import { Job } from '../parts/job';
import type { Dataset } from '../worker/dataset';
import type { NamedFile, Study, StudyOptions } from '../worker/protocol';
import { givesModel, measuresModel } from './protocols';
import { clearScores, scoreTables } from './scoring';

export const opened = new OpenedFiles();

type Finished = Study & { options: StudyOptions; data: Dataset };

export const study = new Job<void>();
/** The last study that succeeded. It stays until another does, whatever becomes of the data. */
export const report = signal<Finished | null>(null);
/** The model that goes with that report. */
export const training = new Job<Uint8Array<ArrayBuffer>>();
export const progress = signal({ stage: '', share: 0 });

/** The reports and models that the visitor has a copy of. */
export const downloaded = new WeakSet<object>();

export function unsavedInLab(): string[] {
  const made = { report: report.value, model: training.value };
  return Object.entries(made)
    .filter(([, file]) => file && !downloaded.has(file))
    .map(([name]) => `The Lab’s ${name}, which has not been downloaded`);
}

export function clearLab(): void {
  cancel();
  opened.close();
  clearScores();
  report.value = null;
  for (const job of [study, training]) job.clear();
}

/** Takes a model as the page's, scores as scores, and anything else as more data. */
export async function openInLab(given: Promise<NamedFile[]>): Promise<void> {
  const files = await withoutModel(given);
  if (!files) return;
  await intake.run(async () => {
    const areScores = await Promise.all(files.map(isScoreTable));
    const [scores, data] = [true, false].map((is) => files.filter((_, at) => areScores[at] === is));
    if (scores?.length) void scoreTables(Promise.resolve(scores));
    if (!data?.length) return;
    // One file that could not be read is more likely being replaced than added to.
    if (opened.files.length <= 1 && opened.refusal) void opened.open(await withAdded([], data));
    else void opened.read(await withAdded(opened.files, data));
  });
}

function progressFromZero() {
  progress.value = { stage: 'Preparing', share: 0 };
  return proxy((stage: string, share: number) => {
    progress.value = { stage, share };
  });
}

/** Evaluates, and then makes the model to keep, while the report is already on show. */
export async function runStudy(data: Dataset, chosen: StudyOptions): Promise<void> {
  await study.run(async () => {
    const tell = progressFromZero();
    const options = { ...chosen, model: measuresModel(chosen) ? await modelBytes() : undefined };
    report.value = { ...(await data.use((api) => api.study(options, tell))), options, data };
  });
  if (study.state.value.status !== 'done') return;
  requestAnimationFrame(() => document.getElementById('results')?.scrollIntoView());
  await makeModel();
}

export async function makeModel(): Promise<void> {
  if (!report.value || !givesModel(report.value.options)) return training.clear();
  const { data, options } = report.value;
  const tell = progressFromZero();
  await training.run(async () => new Uint8Array(await data.use((api) => api.train(options, tell))));
  if (data !== opened.dataset.value) data.stop();
}

export function cancel(): void {
  for (const data of [opened.dataset.value, report.value?.data]) data?.stop();
  for (const job of [study, training]) if (job.busy) job.clear();
}

// Other data ends the worker that was busy with the last, so its work would never settle.
opened.dataset.subscribe(() => {
  report.peek()?.data.stop();
  study.clear();
  if (training.state.peek().status === 'busy') training.clear();
});
