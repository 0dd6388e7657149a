import { download } from '../parts/download';
import { Job } from '../parts/job';
import { LabWorker } from '../worker/client';
import type { Comparison, NamedFile, Study } from '../worker/protocol';

/** Tables of scores are read apart from the data, whose study may be cancelled. */
const worker = new LabWorker();

export const scoring = new Job<Study | (Comparison & { names: string[] })>();
export const dictionary = new Job<void>();

export function scoreTables(given: Promise<NamedFile[]>): Promise<void> {
  requestAnimationFrame(() => document.getElementById('scores')?.scrollIntoView());
  return scoring.run(async () => {
    const [a, b, third] = (await given).sort((a, b) => (a.path < b.path ? -1 : 1));
    if (!a || third) throw new Error('Choose one table to score, or two to compare.');
    if (!b) return worker.use((api) => api.score(a));
    return { ...(await worker.use((api) => api.compare(a, b))), names: [a.path, b.path] };
  });
}

export function saveDictionary(): Promise<void> {
  return dictionary.run(async () =>
    download('features.csv', await worker.use((api) => api.dictionary()), 'text/csv'),
  );
}

export function clearScores(): void {
  worker.stop();
  scoring.clear();
  dictionary.clear();
}
