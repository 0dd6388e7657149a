// A folder called user1 need not be SapiMouse's user1, so a name alone never says who somebody is.
import type { Candidate, Cursorprint, Verdict } from 'cursorprint';
import { verdictOf } from '../parts/verdict';
import type { Recording } from './recording';

/** Whether the recording's names and the model's come from the same data. */
function sharesNames({ origin, models }: Recording, { model }: Cursorprint): boolean {
  const isVisitors = models.ours instanceof Uint8Array && !model.reference;
  return origin === 'like-sapimouse' || (origin === 'site') !== isVisitors;
}

/** The verdict, which names a volunteer only for a recording that may be a volunteer's. */
export function verdictOn({ origin }: Recording, cursorprint: Cursorprint): Verdict {
  return verdictOf(cursorprint, origin === 'visitor' ? 'enrolled' : 'all');
}

/** Whether a candidate is the person whose recording it is. */
export function isOwner(recording: Recording, cursorprint: Cursorprint) {
  return ({ user, enrolled }: Candidate) =>
    user === recording.user &&
    (enrolled ? recording.origin !== 'site' : sharesNames(recording, cursorprint));
}

/** Whom a verdict names, or else the remembered person whose template holds this very movement. */
export function identifiedBy(verdict: Verdict, cursorprint: Cursorprint): Candidate | undefined {
  if (verdict.reason !== 'replayed')
    return verdict.candidates.find(({ user }) => user === verdict.decision);
  return everyCandidate(cursorprint).find(
    ({ user, enrolled }) =>
      enrolled && cursorprint.verify(user, { span: 'session' }).reason === 'replayed',
  );
}

const EVERYBODY = 1_000_000;

export function everyCandidate(cursorprint: Cursorprint): Candidate[] {
  return cursorprint.verdict({ span: 'session', top: EVERYBODY }).candidates;
}
