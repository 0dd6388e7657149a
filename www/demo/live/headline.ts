import { counted } from '../parts/format.ts';
import { namesEnrolled } from '../parts/verdict.ts';
import { secondsToGo, TEACHING_SECONDS } from './pace.ts';
import type { Enrolment, Result } from './round.ts';

interface Headline {
  title: string;
  text: string;
}

/** Whose model judged the round. The paper's method can only be the visitor's own. */
export type Judge = 'shipped' | 'own' | 'paper';

const SCRIPTED = {
  title: 'That moved like a script.',
  text: 'It looks made by a program and not by a hand, so it is neither named nor learned.',
};

const CANNOT_JUDGE: Record<string, Headline> = {
  scripted: SCRIPTED,
  replayed: {
    title: 'It has seen this very movement before.',
    text: 'No hand repeats itself exactly, so a copy of what it was taught gets no name.',
  },
  'too-little-movement': {
    title: 'Too little movement to say.',
    text: 'It needs a good quarter of a minute of pointing with a mouse or a trackpad. Play again, for longer.',
  },
  'unfamiliar-conditions': {
    title: 'It cannot tell.',
    text: 'This movement is unlike anything the model learned from, so it will not vouch for any name.',
  },
  'unsupported-model': {
    title: 'This model can only rank people.',
    text: 'To name anyone, it needs to be trained again, on more people.',
  },
};

/** What a round showed, in plain words. */
export function headline(result: Result, judge: Judge): Headline {
  const { verdict, enrolment } = result;
  if (enrolment) return learned(enrolment, result);
  const [nearest] = verdict.candidates;
  if (judge === 'paper' && nearest) {
    return {
      title: `Its forced guess is ${nearest.user}.`,
      text: 'The paper’s method always picks one of the people it learned from, whoever is moving the mouse. It is a guess, and no recognition.',
    };
  }
  if (verdict.decision !== null) return named(verdict.decision, result, judge);
  return CANNOT_JUDGE[verdict.reason ?? ''] ?? unnamed(result);
}

function named(name: string, { purpose, verdict, known }: Result, judge: Judge): Headline {
  if (!namesEnrolled(verdict) && judge === 'shipped') {
    return {
      title: `It mistook you for ${name}.`,
      text: `You are none of the ${known} volunteers it learned from, so it is wrong. You just move a lot like one of them.`,
    };
  }
  if (purpose.kind === 'friend') {
    return {
      title: `It took your friend for ${name}.`,
      text: 'If somebody else really was playing, that is a mistake. Sharing one computer makes people look alike, which is why a match is a hint and never a login.',
    };
  }
  if (purpose.kind === 'elsewhere') {
    return {
      title: `The other site knew you, ${name}.`,
      text: 'You never told it your name, and only read a page and filled in a form. Two sites that shared what they measure could link your visits like this, without a cookie.',
    };
  }
  return {
    title: `Hello again, ${name}.`,
    text: 'You typed nothing and signed in to nothing. It picked you out by your movement alone.',
  };
}

function unnamed({ purpose, known, taught }: Result): Headline {
  if (purpose.kind === 'friend') {
    return {
      title: 'That was somebody else.',
      text: 'The computer was the same, but the match was too weak for it to name anyone it knows.',
    };
  }
  if (purpose.kind === 'elsewhere') {
    return {
      title: 'The other site did not know you.',
      text: 'People move differently when they read and fill in forms, and what it had learned did not carry over. That is no promise: a site that has seen more of you may do better.',
    };
  }
  if (taught.length > 0) {
    return {
      title: 'It did not recognise you.',
      text: 'No match was strong enough to rule out a stranger, so it gives no name.',
    };
  }
  return {
    title: 'You are a stranger to it.',
    text: `It compared you with the ${known} people it learned from, and named none of them.`,
  };
}

const more = (seconds: number) => counted(Math.ceil(seconds), 'more second');

function learned(enrolment: Enrolment, { purpose, verdict }: Result): Headline {
  const { name } = enrolment;
  switch (enrolment.outcome) {
    case 'scripted':
      return SCRIPTED;
    case 'failed':
      return {
        title: 'It could not learn you.',
        text: `Nothing was stored: ${enrolment.message}.`,
      };
    case 'too-little-movement': {
      const toGo = secondsToGo(verdict.seconds + (purpose.kind === 'teach' ? purpose.stored : 0));
      const well = toGo > enrolment.secondsNeeded + 1 ? `, and ${toGo} to do it well` : '';
      return {
        title: 'It could not learn you yet.',
        text: `It needs at least ${more(enrolment.secondsNeeded)} of movement${well}. This round is not stored so far, and you can go on from where you stopped.`,
      };
    }
    case 'another-hand':
      return {
        title: `That did not move like ${name}.`,
        text: 'Nothing was added, so that two people do not end up under one name. If it was you, perhaps with another mouse, say so.',
      };
    case 'learned': {
      const toGo = secondsToGo(enrolment.seconds);
      const kept =
        enrolment.unsaved === null
          ? 'A summary of your movement is saved in this browser, and nowhere else.'
          : `It will forget you when this page closes. ${enrolment.unsaved}.`;
      const next =
        toGo > 0
          ? `It needs ${more(toGo)} of movement to know you well.`
          : 'Now see if it knows you.';
      const title = toGo > TEACHING_SECONDS / 2 ? 'It has made a start' : 'It has learned you';
      return {
        title: purpose.kind === 'teach' ? `${title}, ${name}.` : `It added that round, ${name}.`,
        text: `${kept} ${next}`,
      };
    }
  }
}
