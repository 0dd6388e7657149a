import { signal } from '@preact/signals';
import { Job } from '../parts/job';
import { Dataset } from '../worker/dataset';
import type { Inspection, NamedFile, Refusal } from '../worker/protocol';
import type { Answers } from './answers';

/** Files that the visitor has given a view, and what they have said about how to read them. */
export class OpenedFiles {
  readonly dataset = signal<Dataset | null>(null);
  readonly reading = new Job<Inspection | Refusal>();
  /** The columns of their tables, for the form to offer. */
  readonly columns = new Job<string[]>();
  /** What the form holds, whether it has been tried or not. */
  readonly answers = signal<Answers>({});

  get files(): NamedFile[] {
    return this.dataset.value?.given ?? [];
  }

  get inspection(): Inspection | undefined {
    const outcome = this.reading.value;
    return outcome && 'refusal' in outcome ? undefined : outcome;
  }

  get refusal(): Refusal | undefined {
    const outcome = this.reading.value;
    return outcome && 'refusal' in outcome ? outcome : undefined;
  }

  /** Puts other files in the place of these. */
  open(files: NamedFile[], answers: Answers = {}): Promise<void> {
    this.close();
    this.answers.value = answers;
    return this.read(files);
  }

  /** Reads the files, or a changed set of them, as the form now says. */
  read(files = this.files): Promise<void> {
    const next = new Dataset(files, this.answers.value);
    this.dataset.value?.stop();
    this.dataset.value = next;
    return this.reading.run(async () => {
      const outcome = await next.inspect();
      const refused = 'refusal' in outcome ? outcome.columns : null;
      if (refused) await this.columns.run(async () => refused);
      else if (!this.columns.value) await this.columns.run(() => next.columns());
      return outcome;
    });
  }

  close(): void {
    this.dataset.value?.stop();
    this.dataset.value = null;
    this.answers.value = {};
    this.reading.clear();
    this.columns.clear();
  }
}
