import type { Cursorprint } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Game } from '../game/game';
import { showFromTop } from '../parts/layout';
import { Readouts, readingsOf } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { verdictOf } from '../parts/verdict';
import { LivePreview } from '../protect/live';
import { enterRound, view } from '../shell/route';
import { FormSite } from '../sites/form';
import { ReadingSite } from '../sites/reading';
import { Stage } from '../stage/stage';
import { FIRST_ROUND_SECONDS, lasting, type Pace, SEARCH_SECONDS, searching } from './pace';
import { guessesOnly, ownModel } from './recogniser';
import { concludeRound, type Purpose, playing } from './round';

const ROUNDS: Record<Purpose['kind'], [title: string, pace: () => Pace]> = {
  meet: ['Clear the shapes', () => lasting(FIRST_ROUND_SECONDS)],
  return: ['Does it know you?', searching],
  friend: ['Your friend’s turn', searching],
  elsewhere: ['On another site', searching],
  protect: ['What a site sees', () => lasting(SEARCH_SECONDS)],
};

export function play(purpose: Purpose): void {
  enterRound();
  playing.value = purpose;
}

/** The round that is being played, over whichever view started it. */
export function Round({ cursorprint, purpose }: { cursorprint: Cursorprint; purpose: Purpose }) {
  const [title, newPace] = ROUNDS[purpose.kind];
  const [pace] = useState(newPace);
  const [hasRead, setHasRead] = useState(false);

  const instruments = () => {
    if (purpose.kind === 'protect') return <LivePreview cursorprint={cursorprint} />;
    return purpose.kind !== 'elsewhere' && dashboardOf(cursorprint);
  };
  const task = () => {
    if (purpose.kind !== 'elsewhere') return <Game cursorprint={cursorprint} />;
    return hasRead ? <FormSite /> : <ReadingSite onRead={() => setHasRead(true)} />;
  };

  return (
    <Stage
      cursorprint={cursorprint}
      title={title}
      earlier={purpose.earlier}
      share={() => pace(cursorprint)}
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
function dashboardOf(cursorprint: Cursorprint) {
  return (
    <>
      <Readouts {...readingsOf(cursorprint)} />
      {ownModel.value && (
        <div class="nearest">
          <p>{guessesOnly.value ? 'Its forced guess' : 'Nearest so far'}</p>
          <Ranking verdict={verdictOf(cursorprint)} places={3} />
        </div>
      )}
    </>
  );
}
