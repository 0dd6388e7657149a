// The one way through Live, and where a visitor is on it.
import { namesEnrolled, wasJudged } from '../parts/verdict.ts';
import type { Purpose, Result } from './round.ts';

/** The rounds that put the page's memory to the test, in the order of the path. */
export const TRIALS = ['return', 'elsewhere', 'friend'] as const;
export type Trial = (typeof TRIALS)[number];

export type Step = 'meet' | 'carry-on' | 'remember' | Trial | 'protect';

interface Standing {
  canRemember: boolean;
  remembersAnybody: boolean;
  passed: Trial[];
}

/** Whether the player may never have agreed to be remembered, so that a name adds nothing unasked. */
export const isByNewcomer = ({ kind }: Purpose) => kind === 'meet' || kind === 'friend';

/** Whether the round was meant to count for somebody, and the page cannot say for whom. */
export function isOwnerless({ purpose: { kind }, verdict }: Result): boolean {
  return kind === 'meet' || (kind === 'return' && !namesEnrolled(verdict));
}

/** Coming back is passed by being recognised. The others are worth seeing however they end. */
export function trialPassed({ purpose: { kind }, verdict }: Result): Trial | null {
  if (kind === 'elsewhere' || kind === 'friend') return wasJudged(verdict) ? kind : null;
  return kind !== 'meet' && namesEnrolled(verdict) ? 'return' : null;
}

/** What the main button does after a round, or before any. It never says who anybody is. */
export function nextStep(
  result: Result | null,
  { canRemember, remembersAnybody, passed }: Standing,
): Step {
  if (!canRemember) return 'meet';
  if (result && isUnfinished(result, remembersAnybody)) return 'carry-on';
  if (!remembersAnybody) return result && couldBeKept(result) ? 'remember' : 'meet';
  if (!result || result.addition?.grounds === 'agreed' || isOwnerless(result)) return 'return';
  return TRIALS.find((trial) => !passed.includes(trial)) ?? 'protect';
}

/** Whether a round stopped before it could do what it was for. */
export function isUnfinished(result: Result, remembersAnybody: boolean): boolean {
  const { events, verdict, secondsNeeded, addition } = result;
  if (events.length === 0 || addition || verdict.reason === 'scripted') return false;
  return remembersAnybody ? isTooShort(result) : secondsNeeded > 0;
}

/** A round that could be remembered by itself has this reason only where the template is too short. */
export function isTooShort({
  verdict,
  secondsNeeded,
}: Pick<Result, 'verdict' | 'secondsNeeded'>): boolean {
  return verdict.reason === 'too-little-movement' && secondsNeeded > 0;
}

/** Whether a round was opened by mistake or given up, and so must not cost the visitor the `last`. */
export function isStray(round: Result, last: Result): boolean {
  const isWhole = (it: Result) => it.events.length > 0 && !isUnfinished(it, it.matches.length > 0);
  return round.events.length === 0 || (isWhole(last) && !isWhole(round));
}

/** Whether a round is a hand's, is long enough, and belongs to nobody yet. */
export function couldBeKept(result: Result): boolean {
  const { events, verdict, addition } = result;
  const isFlawed = verdict.reason === 'scripted' || verdict.reason === 'replayed';
  // What was refused on the visitor's word would be refused again.
  const isOpen = !addition || (addition.outcome === 'refused' && addition.grounds === 'recognised');
  return events.length > 0 && isOpen && !isFlawed && !isTooShort(result);
}

/** Whether a round was played in order to be remembered, and is in no storage. */
export function isUnstored(result: Result): boolean {
  const { purpose, addition, secondsNeeded } = result;
  if (addition?.outcome === 'added') return addition.unsaved !== null;
  return purpose.kind === 'meet' && secondsNeeded === 0 && couldBeKept(result);
}
