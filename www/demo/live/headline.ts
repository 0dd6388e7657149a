import { counted } from '../parts/format.ts';
import { namesEnrolled } from '../parts/verdict.ts';
import { isByNewcomer, isUnfinished } from './path.ts';
import { RATES } from './rates.ts';
import type { Result } from './round.ts';

interface Headline {
  title: string;
  text: string;
}

/** Whose model judged the round. The paper's method can only be the visitor's own. */
export type Judge = 'shipped' | 'own' | 'paper';

const CANNOT_JUDGE: Record<string, Headline> = {
  scripted: {
    title: 'That moved like a program.',
    text: 'It looks made by a script and not by a hand, so it gets no name and cannot be remembered.',
  },
  replayed: {
    title: 'It has seen this very movement before.',
    text: 'No hand repeats itself exactly, so a copy of an earlier round gets no name.',
  },
  'unfamiliar-conditions': {
    title: 'It cannot tell.',
    text: 'This movement is unlike anything that the page learned from, so it gives no name.',
  },
  'unsupported-model': {
    title: 'This model can only rank people.',
    text: 'To name anyone, it needs to be trained again, on more people.',
  },
};

/** The people with whom habits are compared. A calibrated model keeps their figures, and no list. */
export const crowdOf = (known: number) =>
  `the ${known > 0 ? `${known} ` : ''}people whom the page learned from`;

/** What a round showed, in plain words. */
export function headline(result: Result, judge: Judge): Headline {
  const { verdict, addition, matches, events } = result;
  if (addition?.outcome === 'added' && addition.grounds !== 'recognised') {
    return ADDED[addition.unsaved === null ? addition.grounds : 'unsaved'](addition.name);
  }
  const [nearest] = verdict.candidates;
  if (judge === 'paper' && nearest) {
    return {
      title: `Its forced guess is ${nearest.user}.`,
      text: 'This model always picks one of the people it learned from, whoever is moving the mouse. That is a guess, and not recognition.',
    };
  }
  if (verdict.decision !== null) return named(verdict.decision, result);
  if (events.length === 0 || isUnfinished(result, matches.length > 0)) return tooShort(result);
  return CANNOT_JUDGE[verdict.reason ?? ''] ?? unnamed(result, judge);
}

const ADDED = {
  unsaved: (name: string) => ({
    title: `It could not store this round, ${name}.`,
    text: 'It can go by the round for as long as this page stays open, so you can still see whether it knows you.',
  }),
  agreed: (name: string) => ({
    title: `It will remember you, ${name}.`,
    text: 'It now has your first round to go by. See whether that is enough to pick you out.',
  }),
  claimed: (name: string) => ({
    title: `It knows you better now, ${name}.`,
    text: 'With this round added, it has a better chance of recognising you in the next one.',
  }),
};

function tooShort({ matches, secondsNeeded }: Result): Headline {
  const amount =
    matches.length > 0 ? 'a little more' : `at least ${counted(secondsNeeded, 'more second')}`;
  return {
    title: 'Too little movement to say.',
    text: `It needs ${amount} of your movement with a mouse or a trackpad.`,
  };
}

function named(name: string, { purpose, verdict, matches }: Result): Headline {
  if (!namesEnrolled(verdict)) {
    return {
      title: `Your model takes you for ${name}.`,
      text: 'That is one of the people it was trained on. It can be wrong, and the Lab measures how often.',
    };
  }
  if (purpose.kind === 'friend' && matches.length > 1) {
    return {
      title: `It says that was ${name}.`,
      text: `If ${name} was playing, it has told you apart at one computer, which is the hard test. Say who played, and it learns from this round.`,
    };
  }
  if (isByNewcomer(purpose)) {
    return {
      title: `It took ${purpose.kind === 'friend' ? 'your friend' : 'you'} for ${name}.`,
      text: 'If somebody else really was playing, that is a mistake. Sharing one computer makes people look alike, which is why a match is a hint and never a login.',
    };
  }
  if (purpose.kind === 'elsewhere') {
    return {
      title: `The other site knew you, ${name}.`,
      text: 'That is unusual. You gave it no name, so two sites that shared what they measure could link your visits like this, without a cookie.',
    };
  }
  return {
    title: `Hello again, ${name}.`,
    text: 'You typed nothing and signed in to nothing. It picked you out by your movement alone.',
  };
}

function unnamed({ purpose, known, matches }: Result, judge: Judge): Headline {
  if (matches.length === 0) {
    return {
      title: 'This is how you move.',
      text: `These habits stand out most beside ${crowdOf(known)}. Your mouse and your screen shape them too.`,
    };
  }
  if (purpose.kind === 'meet') {
    return {
      title: 'That is enough to remember you.',
      text: 'Give it a name, and it can look for you in the next round.',
    };
  }
  if (purpose.kind === 'friend') {
    return {
      title:
        matches.length > 1
          ? 'It gave your friend no name.'
          : 'It did not take your friend for you.',
      text: 'The computer was the same, but the movement was not alike enough for any name.',
    };
  }
  if (purpose.kind === 'elsewhere') {
    return {
      title: 'Good news: the other site did not know you.',
      text: 'How you play says little about how you read or fill in a form, which makes you hard to follow from one kind of site to another. A site that sees you do the same thing twice has a far better chance.',
    };
  }
  const often = `: in a test, ${RATES.people - RATES.greetedAtOnce} of ${RATES.people} volunteers who came back in a later session were missed at first`;
  return {
    title: 'It did not recognise you this time.',
    text: `That is common${judge === 'shipped' ? often : ''}. Another round helps, above all if you first say who you are.`,
  };
}
