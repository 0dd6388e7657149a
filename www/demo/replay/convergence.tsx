import type { Verdict } from 'cursorprint';
import type { Follower } from './follower';
import { verdictOn } from './identity';
import type { Recording } from './recording';

const MOMENTS = 60;

/** The verdict at evenly spaced moments of a recording. */
export function verdictsOver(recording: Recording, follower: Follower): Verdict[] {
  const start = follower.events[0]?.time ?? 0;
  const duration = (follower.events.at(-1)?.time ?? 0) - start;
  return Array.from({ length: MOMENTS }, (_, moment) => {
    const cursorprint = follower.at(start + (duration * (moment + 1)) / MOMENTS);
    return verdictOn(recording, cursorprint);
  });
}

interface Props {
  verdicts: Verdict[];
  /** The share of the recording that has been played. */
  played: number;
  /** Who is named now. Moments with another name, or none, are drawn faintly. */
  named: string | null;
}

/** How far the first candidate has stood out, along the timeline. */
export function Convergence({ verdicts, played, named }: Props) {
  return (
    <div class="convergence" aria-hidden="true">
      {verdicts.map(({ decision, candidates: [candidate] }, moment) => (
        <span
          key={moment}
          class={decision !== null && decision === named ? 'settled' : undefined}
          style={{
            height: `${(moment + 1) / MOMENTS <= played ? (candidate?.probability ?? 0) * 100 : 0}%`,
          }}
        />
      ))}
    </div>
  );
}
