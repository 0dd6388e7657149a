import { useState } from 'preact/hooks';
import { showFromTop } from '../parts/layout';
import { namesEnrolled } from '../parts/verdict';
import { secondsToGo } from './pace';
import { play } from './play';
import { guessesOnly, people, recogniser } from './recogniser';
import { claimRound, type Purpose, type Result, teachingOf } from './round';

/** What the visitor can do about a result: go on teaching, claim the round, or play again. */
export function NextSteps({ result }: { result: Result }) {
  const unfinished = halfTaught(result);
  const claimants = whoCouldClaim(result);
  const again = nextRound(result);
  return (
    <div class="row">
      {unfinished && (
        <button type="button" class="button primary" onClick={() => play(teachingOf(unfinished))}>
          Go on teaching
        </button>
      )}
      {claimants.length > 0 && <Claim names={claimants} />}
      <button
        type="button"
        class={unfinished || claimants.length > 0 ? 'button' : 'button primary'}
        onClick={() => play(again)}
      >
        Play again
      </button>
      {result.events.length === 0 && (
        <a class="link" href="#replay">
          or watch a recording
        </a>
      )}
    </div>
  );
}

/** The name whose teaching the round left unfinished. */
function halfTaught({ enrolment }: Result): string | undefined {
  const short = enrolment?.outcome === 'learned' && secondsToGo(enrolment.seconds) > 0;
  return short || enrolment?.outcome === 'too-little-movement' ? enrolment.name : undefined;
}

function whoCouldClaim({ purpose, enrolment, verdict }: Result): string[] {
  if (enrolment) return enrolment.outcome === 'another-hand' ? [enrolment.name] : [];
  // Movement that is enough to judge is enough to add.
  const judged = verdict.reason === null || verdict.reason === 'stranger';
  const missed = judged && purpose.kind !== 'friend' && !namesEnrolled(verdict);
  return missed && !guessesOnly.value ? people.value.map(({ name }) => name) : [];
}

function nextRound({ purpose }: Result): Purpose {
  if (people.value.length === 0) return { kind: 'meet' };
  return {
    kind: purpose.kind === 'friend' || purpose.kind === 'elsewhere' ? purpose.kind : 'return',
  };
}

function Claim({ names }: { names: string[] }) {
  const [busy, setBusy] = useState(false);
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const name = String(new FormData(event.currentTarget).get('name') ?? names[0]);
        if (busy || !recogniser.value) return;
        setBusy(true);
        void claimRound(recogniser.value, name).then(showFromTop);
      }}
    >
      {names.length > 1 && (
        <label class="field">
          <span class="visually-hidden">Whose round it was</span>
          <select name="name" required>
            <option value="">Who are you?</option>
            {names.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <button type="submit" class="button primary" aria-describedby="claim">
        That was me
      </button>
      <span id="claim" class="small">
        Adds this round to {names.length > 1 ? 'that person' : names[0]}.
      </span>
    </form>
  );
}
