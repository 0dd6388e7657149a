import { beforeRound } from '../shell/route';
import { HowExposed } from './exposure';
import { Intro } from './intro';
import { RoundResult } from './result';
import { type Result, result } from './round';
import { Teach } from './teach';
import { Traits } from './traits';

export function LiveView() {
  const last = beforeRound.value ? null : result.value;
  return (
    <div class="view stack">
      {last ? <RoundResult result={last} /> : <Intro />}
      {last && isComparable(last) && (
        <>
          <Traits traits={last.traits} known={last.known} />
          {last.exposure && <HowExposed exposure={last.exposure} />}
        </>
      )}
      <Teach />
    </div>
  );
}

/** Whether the round can be set beside the model's people, who played the game by hand. */
function isComparable({ purpose, verdict: { reason } }: Result): boolean {
  return purpose.kind !== 'elsewhere' && (reason === null || reason === 'stranger');
}
