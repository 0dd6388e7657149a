import { Button } from '../parts/controls';
import { couldBeKept, isOwnerless, type Step } from './path';
import { play } from './play';
import { RememberForm } from './remember';
import type { Result } from './round';
import { stepAfter } from './steps';
import { WhoPlayed } from './who-played';

const INVITATIONS: Record<Step, [title: string, text: string]> = {
  meet: ['Play a round', 'It takes about a minute with a mouse or a trackpad.'],
  'carry-on': ['Finish the round', 'It goes on from where you stopped, so nothing is lost.'],
  remember: [
    'Could it know you again?',
    'If you agree, this browser keeps a name and statistics of how you move, but not your path. Each later round in which it recognises you is added. You can erase it all at any time.',
  ],
  return: [
    'Come back as if you were a new visitor',
    'Play without saying who you are. You can reload the page first, or wait until tomorrow.',
  ],
  elsewhere: [
    'Would another site know you?',
    'Probably not, since one task says little about another. Find out on two made-up sites: read an article and book a ferry.',
  ],
  friend: [
    'Can it tell you from a friend?',
    'This is the hard test: another hand on the same mouse and the same computer.',
  ],
  protect: ['That was the whole tour', 'Any site could do this. What would it take to hide?'],
};

const ANOTHER_GO = ['Then give it another go', 'A round takes half a minute at most.'];

const ACTIONS = {
  meet: 'Play again',
  'carry-on': 'Carry on',
  return: 'See if it knows you',
  elsewhere: 'Visit another site',
  friend: 'Hand the mouse to a friend',
};

/** The one main action after a round, and then the choices about whose round it was. */
export function NextStep({ result }: { result: Result }) {
  const step = stepAfter(result);
  // After a miss, saying who played is what helps most, so that question comes first.
  const asksFirst = step === 'return' && isOwnerless(result) && couldBeKept(result);
  const [title, text] = asksFirst ? ANOTHER_GO : INVITATIONS[step];
  const carryOn = { kind: result.purpose.kind, earlier: result.events };
  return (
    <section class="next card split" data-panel="next">
      {asksFirst && <WhoPlayed result={result} heading="First, who was playing?" />}
      <div class="stack tight">
        <h2>{title}</h2>
        <p class="aside">{text}</p>
      </div>
      <div class="stack">
        {step === 'remember' ? (
          <RememberForm isMain>
            <Button look="link" onClick={() => play(carryOn)}>
              Play some more first
            </Button>
          </RememberForm>
        ) : step === 'protect' ? (
          <a class="button primary large" href="#protect">
            See what would protect you
          </a>
        ) : (
          <Button
            look="primary large"
            onClick={() => play(step === 'carry-on' ? carryOn : { kind: step })}
          >
            {ACTIONS[step]}
          </Button>
        )}
        {result.events.length === 0 && (
          <a class="link" href="#replay">
            or watch a recording
          </a>
        )}
      </div>
      {!asksFirst && <WhoPlayed result={result} />}
    </section>
  );
}
