import { signal } from '@preact/signals';
import type { CursorEvent, Cursorprint, Exposure, Verdict } from 'cursorprint';
import { type Measured, measure } from '../parts/measurements';
import { namesEnrolled, verdictOf } from '../parts/verdict';
import { type Match, matchesOf } from './matches';
import { type Addition, addRound, type Grounds, restore } from './memory';
import { isByNewcomer, isStray, isUnstored, type Trial, trialPassed } from './path';
import { currentGallery, ownModel, people, recogniser } from './recogniser';
import { tick } from './ticks';

/** Why a round is played. `elsewhere` is the one that is not a game. */
export interface Purpose {
  kind: 'meet' | 'protect' | Trial;
  /** The movement of a round that this one carries on from. */
  earlier?: CursorEvent[];
}

export interface Result {
  purpose: Purpose;
  events: CursorEvent[];
  csv: string;
  /** The seconds that the round lacks before a newcomer could be remembered from it. */
  secondsNeeded: number;
  /** How many people the model knows, not counting those whom this browser remembers. */
  known: number;
  verdict: Verdict;
  /** One for each person who was remembered before this round. */
  matches: Match[];
  measured: Measured;
  exposure: Exposure | null;
  /** The gallery as it was before this round, so that the round is never matched with itself. */
  gallery: Uint8Array | undefined;
  addition: Addition | null;
  /** A later round that was too short to take this one's place, and can be carried on. */
  stray?: Purpose | undefined;
}

/** The round that is being played. */
export const playing = signal<Purpose | null>(null);

/** The last finished round. It lives in memory only. */
export const result = signal<Result | null>(null);

/** Whether leaving the page would lose a first round, or what storage has refused. */
export function holdsUnstoredRound(): boolean {
  return playing.value?.kind === 'meet' || (result.value !== null && isUnstored(result.value));
}

/** Takes stock of a round that has just stopped. If it names somebody, it counts for them too. */
export async function concludeRound(cursorprint: Cursorprint, purpose: Purpose): Promise<void> {
  const [events, verdict] = [cursorprint.recording(), verdictOf(cursorprint)];
  const round: Result = {
    purpose,
    events,
    csv: cursorprint.recordingCsv(),
    secondsNeeded: cursorprint.progress().secondsNeeded,
    known: cursorprint.model.people.length,
    verdict,
    matches: matchesOf(cursorprint, people.value),
    measured: measure(cursorprint),
    exposure: cursorprint.exposure(),
    gallery: await currentGallery(),
    addition: null,
  };
  // An erasure may end the round at any time, and nothing may be stored after it.
  const isWanted = () => playing.value === purpose;
  const last = result.value;
  if (last && isStray(round, last)) {
    if (events.length > 0) result.value = { ...last, stray: { ...purpose, earlier: events } };
    return;
  }
  if (isWanted() && verdict.decision && namesEnrolled(verdict) && !isByNewcomer(purpose))
    round.addition = await addRound(cursorprint, events, verdict.decision, 'recognised');
  if (!isWanted()) return;
  result.value = round;
  const trial = trialPassed(round);
  if (trial) tick(trial);
}

/** Adds the last round to `name`, on the visitor's word. */
export async function keepRound(name: string, grounds: Grounds): Promise<void> {
  const [round, cursorprint] = [result.value, recogniser.value];
  if (!round || !cursorprint) return;
  // Another tab may have added to them since, and an undo must not take that back too.
  const gallery = await currentGallery();
  if (result.value !== round) return;
  const addition = await addRound(cursorprint, round.events, name, grounds);
  if (result.value === round) result.value = { ...round, gallery, addition, stray: undefined };
}

/** Whether the last thing that was added to its person is this round. */
export function canUndo({ addition, gallery }: Result): boolean {
  if (addition?.outcome !== 'added' || !gallery) return false;
  return people.value.some((it) => it.name === addition.name && it.sessions === addition.rounds);
}

let isUndoing = false;

export async function undoAddition(): Promise<void> {
  const [round, cursorprint] = [result.value, recogniser.value];
  if (!round?.addition || !round.gallery || !cursorprint) return;
  isUndoing = true;
  try {
    await restore(cursorprint, round.addition.name, round.gallery, ownModel.value);
  } finally {
    isUndoing = false;
  }
  if (result.value === round) result.value = { ...round, addition: null };
}

// A result holds a copy of the people whom it was compared with, so it goes when one of them does.
people.subscribe((left) => {
  if (isUndoing) return;
  const { matches = [], addition } = result.peek() ?? {};
  const held = addition?.outcome === 'added' ? [...matches, addition] : matches;
  if (held.some(({ name }) => !left.some((person) => person.name === name))) result.value = null;
});
