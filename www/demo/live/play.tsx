import type { Cursorprint } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Game } from '../game/game';
import { showFromTop } from '../parts/layout';
import { Readouts } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { verdictOf } from '../parts/verdict';
import { LivePreview } from '../protect/live';
import { enterRound, view } from '../shell/route';
import { FormSite } from '../sites/form';
import { ReadingSite } from '../sites/reading';
import { Stage } from '../stage/stage';
import { searching, teachingShare } from './pace';
import { guessesOnly } from './recogniser';
import { concludeRound, type Purpose, playing } from './round';

const TARGETS_A_ROUND = 30;

const GOALS: Record<Purpose['kind'], string> = {
  meet: 'Clear the shapes',
  teach: 'Fill the ring',
  return: 'Who is this?',
  friend: 'Your friend’s turn',
  elsewhere: 'On another site',
  protect: 'What a site sees',
};

export function play(purpose: Purpose): void {
  enterRound();
  playing.value = purpose;
}

/** The round that is being played, over whichever view started it. */
export function Round({ cursorprint, purpose }: { cursorprint: Cursorprint; purpose: Purpose }) {
  const [hits, setHits] = useState(0);
  const [searchShare] = useState(() => searching(cursorprint));
  const [hasRead, setHasRead] = useState(false);

  const share = () => {
    if (purpose.kind === 'teach') return teachingShare(cursorprint, purpose.stored);
    if (purpose.kind === 'meet' || purpose.kind === 'protect') return hits / TARGETS_A_ROUND;
    return searchShare();
  };
  const instruments = () => {
    if (purpose.kind === 'protect') return <LivePreview cursorprint={cursorprint} />;
    return purpose.kind !== 'elsewhere' && readingsOf(cursorprint);
  };
  const task = () => {
    if (purpose.kind !== 'elsewhere')
      return <Game cursorprint={cursorprint} onHit={() => setHits(hits + 1)} />;
    return hasRead ? <FormSite /> : <ReadingSite onRead={() => setHasRead(true)} />;
  };

  return (
    <Stage
      cursorprint={cursorprint}
      title={GOALS[purpose.kind]}
      earlier={purpose.kind === 'teach' ? purpose.earlier : undefined}
      share={share}
      instruments={instruments}
      leave="Finish"
      otherwise={
        // Following the link moves through the history, which ends the round.
        <a class="button" href="#replay">
          Watch a recording instead
        </a>
      }
      onStopped={() => concludeRound(cursorprint, purpose)}
      onClosed={() => {
        playing.value = null;
        // Back ends a round too, and must lead to its result all the same.
        if (view.value === 'live') enterRound();
        showFromTop();
      }}
    >
      {task()}
    </Stage>
  );
}

/** Not a component: one that reads a signal is not drawn again while its props stay the same. */
function readingsOf(cursorprint: Cursorprint) {
  return (
    <>
      <Readouts paper={cursorprint.features('paper')} />
      <div class="nearest">
        <p>{guessesOnly.value ? 'The paper’s forced guess' : 'Nearest so far'}</p>
        <Ranking verdict={verdictOf(cursorprint)} places={3} />
      </div>
    </>
  );
}
