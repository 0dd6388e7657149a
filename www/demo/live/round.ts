import { signal } from '@preact/signals';
import type { CursorEvent, Cursorprint, Exposure, Trait, Verdict, Verification } from 'cursorprint';
import { messageOf } from '../../package/message';
import type { Features } from '../parts/measurements';
import { people } from './recogniser';

/** Why a round of the game is played. */
export type Purpose =
  { kind: 'meet' | 'return' | 'friend' | 'protect' } | { kind: 'teach'; name: string };

export type Enrolment = { outcome: 'saved' } | { outcome: 'unsaved' | 'refused'; reason: string };

export interface Result {
  purpose: Purpose;
  events: CursorEvent[];
  csv: string;
  /** How many people the model knows, not counting those taught to this browser. */
  known: number;
  verdict: Verdict;
  checks: { name: string; verification: Verification }[];
  paper: Features;
  full: Features;
  traits: Trait[];
  exposure: Exposure | null;
  /** The gallery as it was before this round, so that the round is never matched with itself. */
  gallery: Uint8Array;
  enrolment: Enrolment | null;
}

/** The last finished round. It lives in memory only. */
export const result = signal<Result | null>(null);

/** Takes stock of a round that has just stopped, and enrols its player if that was its purpose. */
export async function concludeRound(cursorprint: Cursorprint, purpose: Purpose): Promise<void> {
  const span = 'session';
  result.value = {
    purpose,
    events: cursorprint.recording(),
    csv: cursorprint.recordingCsv(),
    known: cursorprint.model.people.length,
    verdict: cursorprint.verdict({ span }),
    checks: people.value.map(({ name }) => ({
      name,
      verification: cursorprint.verify(name, { span }),
    })),
    paper: cursorprint.features('paper'),
    full: cursorprint.features('full'),
    traits: cursorprint.traits(),
    exposure: cursorprint.exposure(),
    gallery: await cursorprint.exportGallery(),
    enrolment: purpose.kind === 'teach' ? await enrol(cursorprint, purpose.name) : null,
  };
}

async function enrol(cursorprint: Cursorprint, name: string): Promise<Enrolment> {
  try {
    const stored = await cursorprint.enrol(name);
    return stored.saved ? { outcome: 'saved' } : { outcome: 'unsaved', reason: stored.reason };
  } catch (error) {
    return { outcome: 'refused', reason: messageOf(error) };
  }
}
