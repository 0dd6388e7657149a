import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { withAdded } from '../files/adding';
import { OpenedFiles } from '../files/opened';
import { intake, modelBytes, withoutModel } from '../live/model';
import { Job } from '../parts/job';
import type { Dataset } from '../worker/dataset';
import type { NamedFile, Study, StudyOptions } from '../worker/protocol';
import { measuresModel } from './protocols';

export const opened = new OpenedFiles();

type Finished = Study & { options: StudyOptions; data: Dataset };

/** What the visitor has chosen on the form. It lasts for as long as any data is open. */
export const choices = signal<Partial<StudyOptions>>({});

/** Whether a change of the data has cut the last study short. */
export const wasInterrupted = signal(false);

export const study = new Job<void>();
/** The last study that succeeded. It stays until another does, whatever becomes of the data. */
export const report = signal<Finished | null>(null);
/** The model that goes with that report. */
export const training = new Job<Uint8Array<ArrayBuffer>>();
export const progress = signal({ stage: '', share: 0 });

/** The report and the model that the visitor has a copy of. */
export const copied = signal<{ report?: Study; model?: Uint8Array }>({});

export function unsavedInLab(): string[] {
  const made = { report: report.value, model: training.value };
  return (['report', 'model'] as const)
    .filter((name) => made[name] && made[name] !== copied.value[name])
    .map((name) => `The Lab’s ${name}, which has not been downloaded`);
}

export function clearLab(): void {
  cancel();
  opened.close();
  report.value = null;
  copied.value = {};
  wasInterrupted.value = false;
  for (const job of [study, training]) job.clear();
}

/** Takes a model as the page's, and anything else as more data. */
export async function openInLab(given: Promise<NamedFile[]>): Promise<void> {
  const files = await withoutModel(given);
  if (!files) return;
  await intake.run(async () => {
    // One file that could not be read is more likely being replaced than added to.
    if (opened.files.length <= 1 && opened.reading.value?.refusal) opened.close();
    void opened.read(await withAdded(opened.files, files));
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
  wasInterrupted.value = false;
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
  if (!report.value || measuresModel(report.value.options)) return training.clear();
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
opened.dataset.subscribe((data) => {
  if (!data) choices.value = {};
  if (study.busy) wasInterrupted.value = true;
  report.peek()?.data.stop();
  study.clear();
  if (training.busy) training.clear();
});
