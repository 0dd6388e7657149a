import { computed, signal } from '@preact/signals';
import { Cursorprint, type Person } from 'cursorprint';
import { downloaded } from '../parts/downloaded';
import { Job } from '../parts/job';

/** The one instance that watches the visitor, and the only one that stores anything. */
export const recogniser = new Job<Cursorprint>();

/** The visitor's own model, from the Lab or a file, while it stands in for the shipped one. */
export const ownModel = signal<Uint8Array | undefined>(undefined);

/** Whether the page's model is of the paper's method, which has to pick somebody. */
export const guessesOnly = computed(() => recogniser.value?.model.set === 'paper');

/** Whether the page's model can take in a new person. */
export const canRemember = computed(() => recogniser.value?.model.set === 'full');

/** Whom this browser remembers. */
export const people = signal<Person[]>([]);

let loading: Promise<void> | undefined;

export function loadRecogniser(model?: Uint8Array): Promise<void> {
  ownModel.value = model;
  loading = recogniser.run(async () => {
    const loaded = await downloaded(Cursorprint.load({ model, record: true }));
    loaded.addEventListener('people', ({ detail }) => {
      people.value = detail;
    });
    people.value = await loaded.people();
    return loaded;
  });
  return loading;
}

/** The gallery, for another recogniser to rank too. Without storage there may be none to give. */
export async function currentGallery(): Promise<Uint8Array | undefined> {
  await loading;
  return recogniser.value?.exportGallery().catch(() => undefined);
}
