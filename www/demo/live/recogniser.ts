import { signal } from '@preact/signals';
import { Cursorprint, type Person } from 'cursorprint';
import { Job } from '../parts/job';

/** The one instance that watches the visitor, and the only one that stores anything. */
export const recogniser = new Job<Cursorprint>();

/** A model trained in the Lab, while the page uses it instead of the shipped one. */
export const labModel = signal<Uint8Array | undefined>(undefined);

/** Who has been taught to this browser. */
export const people = signal<Person[]>([]);

export function loadRecogniser(model?: Uint8Array): Promise<void> {
  labModel.value = model;
  return recogniser.run(async () => {
    const loaded = await Cursorprint.load({ model, record: true });
    loaded.addEventListener('people', ({ detail }) => {
      people.value = detail;
    });
    people.value = await loaded.people();
    return loaded;
  });
}
