import { signal } from '@preact/signals';
import { withAdded } from '../files/adding';
import { OpenedFiles } from '../files/opened';
import { withoutModel } from '../live/model';
import { result } from '../live/round';
import { Job } from '../parts/job';
import type { Dataset } from '../worker/dataset';
import type { NamedFile } from '../worker/protocol';
import { droppedEntries, type Entry, hostedEntries, roundEntry, siteWorker } from './recording';

export type Source = 'recordings' | 'simulated' | 'round' | 'files';

/** Where the recording comes from. Replay and Protect me share the choice. */
export const source = signal<Source | null>(null);
export const entries = new Job<Entry[]>();
export const chosenId = signal<string | null>(null);

/** Only a local server with the dataset at hand lists real recordings. */
export const hasRealRecordings = signal(false);

/** The files that the visitor last gave Replay. */
export const dropped = new OpenedFiles();

export function chooseSource(chosen: Source): Promise<void> {
  source.value = chosen;
  chosenId.value = null;
  return entries.run(async () => {
    if (chosen === 'round') return result.value ? [roundEntry(result.value)] : [];
    if (chosen !== 'files') return hostedEntries(chosen);
    const [dataset, inspection] = [dropped.dataset.value, dropped.inspection];
    return dataset && inspection ? droppedEntries(dataset, inspection) : [];
  });
}

/** Finds out what the site offers, and picks the best source unless one has been picked. */
export async function discoverSources(): Promise<void> {
  hasRealRecordings.value = (await hostedEntries('recordings').catch(() => [])).length > 0;
  if (source.value === null)
    await chooseSource(hasRealRecordings.value ? 'recordings' : 'simulated');
}

export async function openFiles(given: Promise<NamedFile[]>): Promise<void> {
  const files = await withoutModel(given);
  if (files) await replayDataset({ given: files, mapping: {} });
}

export async function addFiles(given: Promise<NamedFile[]>): Promise<void> {
  const files = await withoutModel(given);
  if (files) await dropped.read(await withAdded(dropped.files, files));
}

export function replayDataset({ given, mapping }: Pick<Dataset, 'given' | 'mapping'>) {
  source.value = 'files';
  return dropped.open(given, mapping);
}

function forgetChoice(): void {
  source.value = null;
  entries.clear();
}

export function clearSources(): void {
  forgetChoice();
  dropped.close();
  siteWorker.stop();
}

dropped.reading.state.subscribe(() => {
  if (source.value === 'files') void chooseSource('files');
});

// A round is the freshest thing to look at, and an earlier one must not outlive it.
result.subscribe((round) => {
  if (round?.events.length) void chooseSource('round');
  else if (source.value === 'round') forgetChoice();
});
