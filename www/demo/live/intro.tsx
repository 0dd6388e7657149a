import { Point, showFromTop } from '../parts/layout';
import { Failure } from '../parts/notice';
import { enterRound } from '../shell/route';
import { play } from './play';
import { guessesOnly, ownModel, recogniser } from './recogniser';
import { result } from './round';
import { Whorl } from './whorl';

export function Intro() {
  const known = recogniser.value?.model.people.length;
  return (
    <>
      <section class="hero">
        <div class="stack">
          <h1 tabIndex={-1}>
            Your mouse has <span class="hand">handwriting.</span>
          </h1>
          <p class="lede">
            How you speed up, curve, overshoot and click can tell you apart from other people, and
            any website can measure it. Play a short game to see what yours gives away.
          </p>
          <div class="row">
            <button
              type="button"
              class="button primary large"
              disabled={!known}
              onClick={() => play({ kind: 'meet' })}
            >
              {recogniser.busy ? 'Loading…' : 'Start'}
            </button>
            {result.value && (
              <button
                type="button"
                class="button large"
                onClick={() => {
                  enterRound();
                  showFromTop();
                }}
              >
                See your last round
              </button>
            )}
            <a class="link" href="#replay">
              or watch a recording
            </a>
          </div>
          <Failure
            job={recogniser}
            title="The recogniser did not load. Reload the page to try again."
          />
          {!matchMedia('(any-pointer: fine)').matches && (
            <p class="notice">
              The game needs a mouse or a trackpad, because a finger on glass moves quite
              differently. Replay, Protect me and the Lab work without one.
            </p>
          )}
        </div>
        <Whorl />
      </section>
      <h2 class="visually-hidden">Before you start</h2>
      <div class="columns">
        <Point title="It waits to be asked">
          Nothing is watched until you press Start, and nothing about you is stored unless you teach
          it your name.
        </Point>
        <Point title="Nothing leaves this page">
          All the measuring and matching happens in your browser. There is no server to send it to.
        </Point>
        {ownModel.value ? (
          <Point title="It knows the people in your data">
            {guessesOnly.value
              ? 'It will guess one of them, even if you are none of them.'
              : 'It will rank you among them, and say so if you seem to be none of them.'}
          </Point>
        ) : (
          <Point title="It has never met you">
            It knows {known} volunteers from a research dataset. You are none of them, so it can
            only say whom you move most like.
          </Point>
        )}
      </div>
    </>
  );
}
