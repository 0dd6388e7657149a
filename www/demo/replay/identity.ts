// A folder called user1 need not be SapiMouse's user1, so a name alone never says who somebody is.
import type { Candidate, Cursorprint, Verdict } from 'cursorprint';
import { verdictOf } from '../parts/verdict';
import type { Recording } from './recording';

/** Whether the recording's names and the model's come from the same data. */
function sharesNames({ hosted, models }: Recording, { model }: Cursorprint): boolean {
  const isVisitors = models.ours instanceof Uint8Array && !model.reference;
  return hosted !== isVisitors;
}

/** The verdict, which names a volunteer only for a recording that may be a volunteer's. */
export function verdictOn(recording: Recording, cursorprint: Cursorprint): Verdict {
  return verdictOf(cursorprint, recording.hosted ? 'all' : 'enrolled');
}

/** Whether a candidate is the person whose recording it is. */
export function isOwner(recording: Recording, cursorprint: Cursorprint) {
  return ({ user, enrolled }: Candidate) =>
    user === recording.user && (enrolled ? !recording.hosted : sharesNames(recording, cursorprint));
}

const EVERYBODY = 1_000_000;

export function everyCandidate(cursorprint: Cursorprint): Candidate[] {
  return cursorprint.verdict({ span: 'session', top: EVERYBODY }).candidates;
}
