import { Button } from '../parts/controls';
import { listed } from '../parts/format';
import { Point } from '../parts/layout';
import { Failure } from '../parts/notice';
import { showRound } from '../shell/route';
import { play } from './play';
import {
  canRemember,
  guessesOnly,
  loadRecogniser,
  ownModel,
  people,
  recogniser,
} from './recogniser';
import { Remembered } from './remembered';
import { result } from './round';
import { Steps } from './steps';
import { Whorl } from './whorl';

export function Intro() {
  const isReturning = canRemember.value && people.value.length > 0;
  const names = listed(people.value.map(({ name }) => name));
  return (
    <>
      <section class="hero split">
        <div class="stack loose">
          <h1 tabIndex={-1}>
            {isReturning ? 'Welcome back. Is it ' : 'Your mouse has '}
            <span class="hand">{isReturning ? 'still you?' : 'handwriting.'}</span>
          </h1>
          <p class="lede">
            {isReturning
              ? `This browser remembers the movement of ${names}. It cannot know who is at the mouse now until you move, so play a short round and see.`
              : 'How you speed up, curve and click can tell you apart from other people, and any website can measure it. Play for a minute, and then see whether this page knows you by your mouse alone.'}
          </p>
          <Actions isReturning={isReturning} />
          <Failure job={recogniser} title="The game cannot start." />
          {!matchMedia('(any-pointer: fine)').matches && (
            <p class="notice">
              The game needs a mouse or a trackpad, because a finger on glass moves quite
              differently. Replay, Protect me and the Lab work without one.
            </p>
          )}
        </div>
        <Whorl />
      </section>
      {!guessesOnly.value && <Steps result={null} />}
      <div class="columns">
        <Remembered />
        <Promises />
      </div>
    </>
  );
}

function Actions({ isReturning }: { isReturning: boolean }) {
  const start = isReturning ? 'See if it knows you' : 'Start';
  const hasFailed = recogniser.state.value.status === 'failed';
  const begin = () =>
    hasFailed ? loadRecogniser(ownModel.value) : play({ kind: isReturning ? 'return' : 'meet' });
  return (
    <div class="row spaced">
      <Button look="primary large" disabled={!recogniser.value && !hasFailed} onClick={begin}>
        {hasFailed ? 'Try again' : recogniser.busy ? 'Loading…' : start}
      </Button>
      {result.value && (
        <Button look="large" onClick={showRound}>
          See your last round
        </Button>
      )}
      <a class="link" href="#replay">
        or watch a recording
      </a>
    </div>
  );
}

function Promises() {
  return (
    <>
      <h2 class="visually-hidden">Before you start</h2>
      <Point title="It waits to be asked">
        Your mouse is watched only during a round, and nothing about you is stored unless you agree
        to be remembered.
      </Point>
      <Point title="Nothing leaves this page">
        All the measuring and matching happens in your browser. There is no server to send it to.
      </Point>
      {ownModel.value && Boolean(recogniser.value?.model.people.length) && (
        <Point title="It knows the people in your data">
          {guessesOnly.value
            ? 'It will guess one of them, even if you are none of them. A model of this kind cannot remember anybody new.'
            : 'It will name one of them if you move like them, and it can remember you too.'}
        </Point>
      )}
      {!ownModel.value && people.value.length === 0 && (
        <Point title="It takes about three minutes">
          You click on shapes, see your habits and pick a name. Then you play again without giving
          it.
        </Point>
      )}
    </>
  );
}
