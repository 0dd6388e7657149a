import { signal } from '@preact/signals';
import { withoutModel } from '../live/model';
import { result } from '../live/round';
import { Job } from '../parts/job';
import { Dataset } from '../worker/dataset';
import type { Mapping, NamedFile } from '../worker/protocol';
import { droppedEntries, type Entry, hostedEntries, roundEntry, siteWorker } from './recording';

export type Source = 'recordings' | 'simulated' | 'round' | 'files';

/** Where the recording comes from. Replay and Protect me share the choice. */
export const source = signal<Source | null>(null);
export const entries = new Job<Entry[]>();
export const chosenId = signal<string | null>(null);

/** Only a local server with the dataset at hand lists real recordings. */
export const hasRealRecordings = signal(false);

let dropped: Dataset | undefined;

/** The files that the visitor last gave Replay. */
export const droppedFiles = (): NamedFile[] => dropped?.given ?? [];

export function chooseSource(chosen: Source): Promise<void> {
  source.value = chosen;
  chosenId.value = null;
  return entries.run(async () => {
    if (chosen === 'round') return result.value ? [roundEntry(result.value)] : [];
    if (chosen === 'files') return dropped ? droppedEntries(dropped) : [];
    return hostedEntries(chosen);
  });
}

/** Finds out what the site offers, and picks the best source unless one has been picked. */
export async function discoverSources(): Promise<void> {
  hasRealRecordings.value = (await hostedEntries('recordings').catch(() => [])).length > 0;
  if (source.value === null)
    await chooseSource(hasRealRecordings.value ? 'recordings' : 'simulated');
}

export async function openFiles(given: Promise<NamedFile[]>, mapping?: Mapping): Promise<void> {
  const files = await withoutModel(given);
  if (!files) return;
  source.value = 'files';
  chosenId.value = null;
  await entries.run(async () => {
    dropped?.stop();
    dropped = new Dataset(files, mapping);
    return droppedEntries(dropped);
  });
}

export function clearSources(): void {
  dropped?.stop();
  dropped = undefined;
  siteWorker.stop();
  source.value = null;
  entries.clear();
}

// A round is the freshest thing to look at, and an earlier one must not outlive it.
result.subscribe((round) => {
  if (round?.events.length) void chooseSource('round');
  else if (source.value === 'round') clearSources();
});
