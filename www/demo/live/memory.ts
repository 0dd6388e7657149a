// Adding a round to what is remembered of somebody, and taking it back.
import { type CursorEvent, Cursorprint, type LoadOptions } from 'cursorprint';
import { messageOf } from '../../package/message.ts';

/** Why a round is added: a newcomer agreed, the page named them, or they said who they are. */
export type Grounds = 'agreed' | 'recognised' | 'claimed';

export type Addition = { name: string; grounds: Grounds } & (
  | {
      outcome: 'added';
      /** How many rounds are then remembered of them. */
      rounds: number;
      /** Why it will not outlast the page, if it will not. */
      unsaved: string | null;
    }
  | { outcome: 'refused'; why: string }
);

const REFUSALS: Record<string, string> = {
  'too-little-movement': 'It holds too little movement.',
  'another-hand':
    'It does not look like the movement of that one person throughout. A new round may do.',
  scripted: 'It moved like a program, and not like a hand.',
};

export async function addRound(
  cursorprint: Cursorprint,
  events: CursorEvent[],
  name: string,
  grounds: Grounds,
): Promise<Addition> {
  // The recogniser's own evidence expires while the visitor reads the result.
  cursorprint.reset();
  cursorprint.push(events);
  try {
    const stored = await cursorprint.enrol(name, { force: grounds === 'claimed' });
    const rounds = (await cursorprint.people()).find((it) => it.name === name)?.sessions ?? 0;
    const unsaved = stored.saved ? null : stored.reason;
    return { name, grounds, outcome: 'added', rounds, unsaved };
  } catch (error) {
    const why = REFUSALS[Object(error).reason] ?? `${messageOf(error)}.`;
    return { name, grounds, outcome: 'refused', why };
  }
}

/** Puts one person back as the gallery `before` has them, and leaves everybody else as they are. */
export async function restore(
  cursorprint: Cursorprint,
  name: string,
  before: Uint8Array,
  model: LoadOptions['model'],
): Promise<void> {
  const scratch = await Cursorprint.load({ model, store: false });
  await scratch.importGallery(before);
  for (const other of await scratch.people()) {
    if (other.name !== name) await scratch.forget(other.name);
  }
  const wasKnown = (await scratch.people()).length > 0;
  // One change to storage either way, so that closing the page cannot leave half of it.
  await (wasKnown
    ? cursorprint.importGallery(await scratch.exportGallery(), { replace: true })
    : cursorprint.forget(name));
}

/** Whichever of `taken` a person would read as the same name. */
export function namesake(name: string, taken: string[]): string | undefined {
  const plain = (text: string) => text.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
  return taken.find((other) => plain(other) === plain(name));
}
