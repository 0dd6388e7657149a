import { signal } from '@preact/signals';
import { Job } from '../parts/job';
import { Dataset } from '../worker/dataset';
import type { Inspection, Look, Mapping, NamedFile, Outcome } from '../worker/protocol';

/** Files that the visitor has given a view, and what they have said about how to read them. */
export class OpenedFiles {
  readonly dataset = signal<Dataset | null>(null);
  readonly reading = new Job<Outcome>();
  /** The last reading that ended. It stays on show during the next, so that nothing jumps. */
  readonly shown = signal<(Outcome & { look: Look }) | null>(null);

  get files(): NamedFile[] {
    return this.dataset.value?.given ?? [];
  }

  get mapping(): Mapping {
    return this.dataset.value?.mapping ?? {};
  }

  get inspection(): Inspection | undefined {
    return this.reading.value?.inspection;
  }

  /** Puts other files in the place of these. */
  open(files: NamedFile[], mapping: Mapping = {}): Promise<void> {
    this.close();
    return this.read(files, mapping);
  }

  /** Reads a changed set of files, or reads them in another way. */
  read(files: NamedFile[], mapping = this.mapping): Promise<void> {
    const next = new Dataset(files, mapping);
    this.dataset.value?.stop();
    this.dataset.value = next;
    return this.reading.run(async () => {
      const outcome = await next.inspect();
      this.shown.value = { ...outcome, look: await next.look(outcome) };
      return outcome;
    });
  }

  answer(mapping: Mapping): void {
    void this.read(this.files, mapping);
  }

  remove(file: NamedFile): void {
    const others = this.files.filter((other) => other !== file);
    if (others.length > 0) void this.read(others);
    else this.close();
  }

  close(): void {
    this.dataset.value?.stop();
    this.dataset.value = null;
    this.shown.value = null;
    this.reading.clear();
  }
}
