import type { Cursorprint } from 'cursorprint';
import { useMemo, useState } from 'preact/hooks';
import { Game } from '../game/game';
import { Readouts, readingsOf } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { verdictOf } from '../parts/verdict';
import { LivePreview } from '../protect/live';
import { enterRound, showRound } from '../shell/route';
import { FormSite } from '../sites/form';
import { ReadingSite } from '../sites/reading';
import { Stage } from '../stage/stage';
import { useFreshStarts } from './absence';
import { Glimpse } from './glimpse';
import { FIRST_ROUND_SECONDS, lasting, SEARCH_SECONDS, searching } from './pace';
import { isTooShort } from './path';
import { guessesOnly, ownModel } from './recogniser';
import { concludeRound, type Purpose, playing } from './round';

const TITLES: Record<Purpose['kind'], string> = {
  meet: 'Clear the shapes',
  return: 'Does it know you?',
  friend: 'Your friend’s turn',
  elsewhere: 'On another site',
  protect: 'What a site sees',
};

const HINTS: Partial<typeof TITLES> = {
  return: 'It stops as soon as it is sure.',
  friend: 'It stops as soon as it is sure.',
  elsewhere: 'Read an article, then book a ferry.',
};

export function play(purpose: Purpose): void {
  enterRound();
  playing.value = purpose;
}

/** The round that is being played, over whichever view started it. */
export function Round({ cursorprint, purpose }: { cursorprint: Cursorprint; purpose: Purpose }) {
  const { kind } = purpose;
  const starts = useFreshStarts(cursorprint);
  const pace = useMemo(() => {
    if (kind === 'meet') return lasting(FIRST_ROUND_SECONDS);
    return kind === 'protect' ? lasting(SEARCH_SECONDS) : searching();
  }, [kind, starts.count]);
  // On the other sites the ring follows the errand, which ends with a booking.
  const [errand, setErrand] = useState(0);
  const onBooked = () =>
    setErrand(
      isTooShort({ verdict: verdictOf(cursorprint), ...cursorprint.progress() }) ? 0.75 : 1,
    );

  const instruments = () => {
    if (kind === 'protect') return <LivePreview key={starts.count} cursorprint={cursorprint} />;
    return kind !== 'elsewhere' && dashboardOf(cursorprint);
  };
  const task = () => {
    if (kind === 'elsewhere')
      return errand > 0 ? (
        <FormSite onBooked={onBooked} />
      ) : (
        <ReadingSite onRead={() => setErrand(0.5)} />
      );
    return (
      <Game key={starts.count} cursorprint={cursorprint}>
        <Glimpse cursorprint={cursorprint} />
      </Game>
    );
  };

  return (
    <Stage
      cursorprint={cursorprint}
      title={TITLES[kind]}
      hint={HINTS[kind]}
      notice={
        starts.isNew && (
          <p class="notice afresh" role="status">
            <strong>The round has started again.</strong> After a long pause somebody else could be
            at the mouse, so the movement from before it does not count.
          </p>
        )
      }
      earlier={purpose.earlier}
      share={() => (kind === 'elsewhere' ? errand : pace(cursorprint))}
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
        showRound();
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
          <p class="small">{guessesOnly.value ? 'Its forced guess' : 'Nearest so far'}</p>
          <Ranking verdict={verdictOf(cursorprint)} places={3} />
        </div>
      )}
    </>
  );
}
