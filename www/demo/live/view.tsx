import { useState } from 'preact/hooks';
import { Stage } from '../game/stage';
import { Readouts } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { HowExposed } from './exposure';
import { Intro } from './intro';
import { recogniser } from './recogniser';
import { RoundResult } from './result';
import { type Purpose, result } from './round';
import { Teach } from './teach';
import { Traits } from './traits';

export function LiveView() {
  const [purpose, setPurpose] = useState<Purpose | null>(null);
  const cursorprint = recogniser.value;
  const last = result.value;
  const start = () => setPurpose({ kind: 'meet' });
  return (
    <div class="view stack">
      {last ? <RoundResult result={last} onAgain={start} /> : <Intro onStart={start} />}
      {last && <Traits traits={last.traits} known={last.known} />}
      {last?.exposure && <HowExposed exposure={last.exposure} />}
      <Teach onPlay={setPurpose} />
      {purpose && cursorprint && (
        <Stage cursorprint={cursorprint} purpose={purpose} onClosed={() => setPurpose(null)}>
          {() => (
            <>
              <Readouts paper={cursorprint.features('paper')} />
              <div class="nearest">
                <p>So far you move most like</p>
                <Ranking candidates={cursorprint.verdict({ span: 'session' }).candidates} />
              </div>
            </>
          )}
        </Stage>
      )}
    </div>
  );
}
