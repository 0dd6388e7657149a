import { Button } from '../parts/controls';
import { download } from '../parts/download';
import { Chapter, Panel, ViewHead } from '../parts/layout';
import { FeatureLists, Readouts } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { frameOf, Trail } from '../parts/trail';
import { FORCED_GUESS, wasJudged } from '../parts/verdict';
import { Comparison } from './comparison';
import { StandingOut } from './exposure';
import { Habits } from './habits';
import { crowdOf, headline, type Judge } from './headline';
import { NextStep } from './next-step';
import { isUnfinished } from './path';
import { play } from './play';
import { canRemember, guessesOnly, ownModel, recogniser } from './recogniser';
import { Remembered } from './remembered';
import type { Purpose, Result } from './round';
import { Steps } from './steps';

function judge(): Judge {
  if (guessesOnly.value) return 'paper';
  return ownModel.value ? 'own' : 'shipped';
}

export function RoundResult({ result }: { result: Result }) {
  const { purpose, verdict, matches, measured, known, exposure, addition } = result;
  const { title, text } = headline(result, judge());
  // The model's people played the game, so another kind of page cannot be set beside them.
  const isComparable =
    purpose.kind !== 'elsewhere' && wasJudged(verdict) && !isUnfinished(result, matches.length > 0);
  const habits = isComparable && measured.traits.length > 0 && (
    <Habits traits={measured.traits} known={known} />
  );
  const standingOut = isComparable && exposure && <StandingOut exposure={exposure} />;
  const isAboutHabits = matches.length === 0 && addition?.outcome !== 'added';
  return (
    <>
      {canRemember.value && <Steps result={result} />}
      {result.stray && <Stray purpose={result.stray} />}
      <ViewHead title={title}>{text}</ViewHead>
      {isAboutHabits && habits && (
        <section aria-labelledby="habits">
          <h2 id="habits" class="visually-hidden">
            Your habits
          </h2>
          {habits}
        </section>
      )}
      {isAboutHabits && standingOut}
      <NextStep key={result.events} result={result} />
      {!isAboutHabits && standingOut}
      <div class="split">
        <Path result={result} />
        <div class="stack loose">
          <Remembered />
          {matches.length > 0 && wasJudged(verdict) && <Comparison result={result} />}
          {matches.length === 0 && (
            <Panel title="What it measured">
              <Readouts {...measured} />
            </Panel>
          )}
        </div>
      </div>
      {!isAboutHabits && habits && (
        <Chapter
          title="Your habits"
          intro={`These stood out most in this round, beside ${crowdOf(known)}. Your mouse and your screen shape them too.`}
        >
          {habits}
        </Chapter>
      )}
      <Details result={result} />
    </>
  );
}

function Stray({ purpose }: { purpose: Purpose }) {
  return (
    <p class="notice row apart wide stray" role="status">
      That round was too short to count, so here is the one before it.
      <Button look="link" onClick={() => play(purpose)}>
        Carry on with the short round
      </Button>
    </p>
  );
}

function Path({ result: { events, csv } }: { result: Result }) {
  return (
    <div class="stack">
      <div class="plate">
        <Trail events={events} frame={frameOf(events)} label="The path of your pointer" />
        {events.length === 0 && <p class="aside">No mouse or trackpad moved.</p>}
      </div>
      <div class="row">
        <Button
          disabled={events.length === 0}
          onClick={() => download('cursorprint-recording.csv', csv)}
        >
          Save as CSV
        </Button>
        <p class="small">
          Each dot is a place where the page saw your pointer. The large ones are clicks.
        </p>
      </div>
    </div>
  );
}

function Details({ result: { verdict, measured, matches } }: { result: Result }) {
  const volunteers = recogniser.value?.model.reference;
  return (
    <Chapter
      title="For the curious"
      intro="The page turns your movement into numbers, which are called features. It compares those with everybody whom it knows."
    >
      <div class="split">
        <div class="stack">
          {matches.length > 0 && <Readouts {...measured} />}
          <FeatureLists {...measured} />
        </div>
        <Panel title={guessesOnly.value ? FORCED_GUESS : 'Who moves most like you'} name="ours">
          <Ranking verdict={verdict} volunteers={volunteers} />
          {!guessesOnly.value && (
            <p class="small">
              Somebody is always nearest, so this shows a resemblance and no more.
            </p>
          )}
        </Panel>
      </div>
    </Chapter>
  );
}
