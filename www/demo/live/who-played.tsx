import { useState } from 'preact/hooks';
import { useConfirm } from '../parts/confirm';
import { Button } from '../parts/controls';
import { useAction } from '../parts/job';
import { showFromTop } from '../parts/layout';
import { Failure, Problem } from '../parts/notice';
import type { Match } from './matches';
import { couldBeKept } from './path';
import { play } from './play';
import { RememberForm } from './remember';
import { canUndo, keepRound, type Result, undoAddition } from './round';

/** Whom a round counts for, and the ways to change that. None of them is ever the main button. */
export function WhoPlayed({ result, heading }: { result: Result; heading?: string }) {
  const { addition, matches } = result;
  const isOpen = matches.length > 0 && couldBeKept(result);
  if (!addition && !isOpen) return null;
  return (
    <div class="stack who" data-panel="who">
      {heading && <h2>{heading}</h2>}
      {addition?.outcome === 'added' && <Counted result={result} name={addition.name} />}
      {addition?.outcome === 'added' && addition.unsaved !== null && (
        <Problem title="It will forget this when the page closes.">
          This browser’s storage is full, blocked or turned off.
        </Problem>
      )}
      {addition?.outcome === 'refused' && (
        <Problem title={`This round was not added to ${addition.name}.`}>{addition.why}</Problem>
      )}
      {isOpen && <Choices result={result} />}
    </div>
  );
}

function Counted({ result, name }: { result: Result; name: string }) {
  const [undoing, run] = useAction();
  const undo = () => run(() => undoAddition().then(showFromTop));
  return (
    <>
      <p class="row">
        <span>This round counts towards what it knows of {name}.</span>
        {canUndo(result) && (
          <Button look="link" onClick={undo}>
            Undo
          </Button>
        )}
      </p>
      <Failure job={undoing} title="That could not be undone." />
    </>
  );
}

function Choices({ result }: { result: Result }) {
  const [dialog, ask] = useConfirm();
  const [isNew, setIsNew] = useState(false);
  const [, run] = useAction();
  const claim = ({ name, isFar }: Match) => {
    const onConfirm = () => run(() => keepRound(name, 'claimed').then(showFromTop));
    if (!isFar) return onConfirm();
    ask({
      title: `Add this round to ${name}?`,
      text: `It was unlike what the page has seen of ${name}. That happens to the right person too, and then adding it helps most. If you are somebody else, the page would take you for ${name} from now on. You can undo it straight afterwards.`,
      action: `Yes, I am ${name}`,
      canBeUndone: true,
      onConfirm,
    });
  };
  const isFriends = result.purpose.kind === 'friend';
  // Where one person is remembered, their friend is somebody else.
  const names = isFriends && result.matches.length === 1 ? [] : result.matches;
  return (
    <>
      <div class="row">
        {names.map((match) => (
          <Button key={match.name} onClick={() => claim(match)}>
            I am {match.name}
          </Button>
        ))}
        <Button aria-expanded={isNew} onClick={() => setIsNew(!isNew)}>
          {names.length === 0 ? 'Remember my friend too' : 'I am somebody new'}
        </Button>
        <span class="aside">
          {isFriends
            ? 'Nothing of this round is stored unless your friend agrees.'
            : 'Say who played, and the page learns from this round too.'}
        </span>
      </div>
      {isNew && <Newcomer result={result} />}
      {dialog}
    </>
  );
}

function Newcomer({ result: { secondsNeeded, events } }: { result: Result }) {
  if (secondsNeeded > 0) {
    return (
      <p class="row">
        <span>It needs a little more movement before it can remember somebody new.</span>
        <Button look="link" onClick={() => play({ kind: 'meet', earlier: events })}>
          Play some more
        </Button>
      </p>
    );
  }
  return (
    <RememberForm>
      <p class="small">
        This browser then keeps the name and statistics of how you move, and adds each later round
        in which it recognises you, until you erase them.
      </p>
    </RememberForm>
  );
}
