import type { Candidate } from 'cursorprint';
import type { Follower } from './follower';

const MOMENTS = 60;

/** The first candidate at evenly spaced moments of a recording. */
export function leadersOver(follower: Follower): (Candidate | undefined)[] {
  const start = follower.events[0]?.time ?? 0;
  const duration = (follower.events.at(-1)?.time ?? 0) - start;
  return Array.from({ length: MOMENTS }, (_, moment) => {
    const cursorprint = follower.at(start + (duration * (moment + 1)) / MOMENTS);
    return cursorprint.verdict({ span: 'session', top: 1 }).candidates[0];
  });
}

interface Props {
  leaders: (Candidate | undefined)[];
  /** The share of the recording that has been played. */
  played: number;
  /** Who leads now. Moments with another leader are drawn faintly. */
  leader: string | undefined;
}

/** How sure the recogniser has been of its first candidate, along the timeline. */
export function Convergence({ leaders, played, leader }: Props) {
  return (
    <div class="convergence" aria-hidden="true">
      {leaders.map((candidate, moment) => (
        <span
          key={moment}
          class={candidate?.user === leader ? 'settled' : undefined}
          style={{
            height: `${(moment + 1) / MOMENTS <= played ? (candidate?.probability ?? 0) * 100 : 0}%`,
          }}
        />
      ))}
    </div>
  );
}
