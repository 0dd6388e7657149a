import { signal } from '@preact/signals';
import type { CursorEvent, Cursorprint, Exposure, Trait, Verdict } from 'cursorprint';
import { messageOf } from '../../package/message';
import type { Features } from '../parts/measurements';
import { verdictOf } from '../parts/verdict';
import { secondsToGo } from './pace';
import { currentGallery, people } from './recogniser';

interface Teaching {
  kind: 'teach';
  name: string;
  /** Movement of an unfinished round, which was too little to store. */
  earlier: CursorEvent[];
  /** Seconds of unfinished teaching that are stored. */
  stored: number;
  /** The visitor has just taught this name, so the hand need not be checked against it. */
  sameSitting: boolean;
}

/** Why a round is played. `elsewhere` is the one that is not a game. */
export type Purpose = { kind: 'meet' | 'return' | 'friend' | 'elsewhere' | 'protect' } | Teaching;

/** What came of adding a round to somebody. `seconds` is all that is then known of them. */
export type Enrolment = { name: string } & (
  | { outcome: 'learned'; seconds: number; unsaved: string | null }
  | { outcome: 'too-little-movement'; secondsNeeded: number }
  | { outcome: 'another-hand' | 'scripted' }
  | { outcome: 'failed'; message: string }
);

export interface Result {
  purpose: Purpose;
  events: CursorEvent[];
  csv: string;
  /** How many people the model knows, not counting those taught to this browser. */
  known: number;
  /** Who had been taught to this browser. */
  taught: string[];
  verdict: Verdict;
  paper: Features;
  full: Features;
  traits: Trait[];
  exposure: Exposure | null;
  /** The gallery as it was before this round, so that the round is never matched with itself. */
  gallery: Uint8Array | undefined;
  enrolment: Enrolment | null;
}

/** The round that is being played. */
export const playing = signal<Purpose | null>(null);

/** The last finished round. It lives in memory only. */
export const result = signal<Result | null>(null);

/** A round that teaches `name`, going on from wherever their teaching stopped. */
export function teachingOf(name: string): Teaching {
  const { purpose, enrolment, events = [] } = result.value ?? {};
  const outcome = enrolment?.name === name ? enrolment.outcome : undefined;
  if (outcome === 'too-little-movement' && purpose?.kind === 'teach')
    return { ...purpose, earlier: events };
  const seconds = people.value.find((person) => person.name === name)?.seconds ?? 0;
  const stored = secondsToGo(seconds) > 0 ? seconds : 0;
  return {
    kind: 'teach',
    name,
    earlier: [],
    stored,
    sameSitting: outcome === 'learned' && stored > 0,
  };
}

/** Takes stock of a round that has just stopped, and enrols its player if that was its purpose. */
export async function concludeRound(cursorprint: Cursorprint, purpose: Purpose): Promise<void> {
  const round: Result = {
    purpose,
    events: cursorprint.recording(),
    csv: cursorprint.recordingCsv(),
    known: cursorprint.model.people.length,
    taught: people.value.map(({ name }) => name),
    verdict: verdictOf(cursorprint),
    paper: cursorprint.features('paper'),
    full: cursorprint.features('full'),
    traits: cursorprint.traits(),
    exposure: cursorprint.exposure(),
    gallery: await currentGallery(),
    enrolment:
      purpose.kind === 'teach' ? await enrol(cursorprint, purpose.name, purpose.sameSitting) : null,
  };
  // An erasure may have ended the round in the meantime.
  if (playing.value === purpose) result.value = round;
}

/** Adds the last round to `name`, on the visitor's word that it was theirs. */
export async function claimRound(cursorprint: Cursorprint, name: string): Promise<void> {
  const round = result.value;
  if (!round) return;
  // The recogniser's own evidence expires while the visitor reads the result.
  cursorprint.reset();
  cursorprint.push(round.events);
  const enrolment = await enrol(cursorprint, name, true);
  if (result.value === round) result.value = { ...round, enrolment };
}

async function enrol(cursorprint: Cursorprint, name: string, force: boolean): Promise<Enrolment> {
  try {
    const stored = await cursorprint.enrol(name, { force });
    const seconds = people.value.find((person) => person.name === name)?.seconds ?? 0;
    return { name, outcome: 'learned', seconds, unsaved: stored.saved ? null : stored.reason };
  } catch (error) {
    const { reason, secondsNeeded } = Object(error);
    if (reason === 'too-little-movement') return { name, outcome: reason, secondsNeeded };
    if (reason === 'another-hand' || reason === 'scripted') return { name, outcome: reason };
    return { name, outcome: 'failed', message: messageOf(error) };
  }
}
