import evaluations from '../../../models/defences.json';
import { DEFENCES, type Defence } from './defences';

/** What `cursorprint eval --defence` found on SapiMouse, per session. */
export interface Measured {
  title: string;
  sessions: number;
  /** How many were identified by a model retrained on the defence. */
  identified: number;
  /** How many by a model that never saw it. */
  unadapted: number;
  /** How many from where the clicks fell and roughly when, which a usable page must be told. */
  fromClicks: number;
  /** How many each model declined to rank, which is no win for the defence. */
  unranked: { adapted: number; unadapted: number };
  /** The average delay of a move, in ms. */
  delay: number;
  /** The average distance between the real pointer and the one a site sees, in px. */
  error: number;
}

function unranked({ session }: { session: { probes: number; ranked: number } }): number {
  return session.probes - session.ranked;
}

export function measuredFor(defence: Defence | null): Measured {
  const name = defence?.name ?? 'none';
  const found = evaluations.find((evaluation) => evaluation.defence === name);
  if (!found) throw new Error(`models/defences.json lacks ${name}`);
  return {
    title: defence?.title ?? 'No defence',
    sessions: found.retrained.session.probes,
    identified: found.retrained.session.correct,
    unadapted: found.undefended.session.correct,
    fromClicks: found.clicks_alone.session.correct,
    unranked: { adapted: unranked(found.retrained), unadapted: unranked(found.undefended) },
    delay: found.cost.delay_ms,
    error: found.cost.error_px,
  };
}

export const MEASURED = [null, ...DEFENCES].map(measuredFor);
