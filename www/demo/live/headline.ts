import type { Result } from './round';

interface Headline {
  title: string;
  text: string;
}

const UNFAMILIAR =
  'This movement is unlike anything the model learned from, perhaps because of the device or the ' +
  'task, so it will not vouch for any name.';

/** What a round showed, in plain words. */
export function headline(
  { purpose, verdict, enrolment, known }: Result,
  ownModel: boolean,
): Headline {
  if (purpose.kind === 'teach' && enrolment) return taught(purpose.name, enrolment);

  const [nearest] = verdict.candidates;
  if (!nearest) {
    return {
      title: 'Too little movement to say.',
      text: 'It needs several seconds of pointing and clicking. Play again, for a little longer.',
    };
  }
  if (verdict.decision !== null) {
    if (nearest.enrolled && purpose.kind === 'friend') {
      return {
        title: `It took your friend for ${verdict.decision}.`,
        text: 'If someone else really was playing, that is a mistake. Sharing one computer makes people look alike, which is why a match is a hint and never a login.',
      };
    }
    if (nearest.enrolled || ownModel) {
      return {
        title: `Hello again, ${verdict.decision}.`,
        text: 'You typed nothing and signed in to nothing. It picked you out by your movement alone.',
      };
    }
    return {
      title: `It mistook you for ${verdict.decision}.`,
      text: `You are none of the ${known} volunteers it learned from, so it is wrong. You just move a lot like one of them.`,
    };
  }
  if (verdict.reason === 'unfamiliar-conditions')
    return { title: 'It cannot tell.', text: UNFAMILIAR };
  if (verdict.reason === 'unsupported-model') {
    return {
      title: `You move most like ${nearest.user}.`,
      text: 'This model can only rank people. To name anyone, it needs the full features and more people to learn from.',
    };
  }
  if (purpose.kind === 'friend') {
    return {
      title: 'That was somebody else.',
      text: 'The computer was the same, but the match was too weak for it to name anyone it knows.',
    };
  }
  if (nearest.enrolled) {
    return {
      title: `Perhaps ${nearest.user}, but it is not sure.`,
      text: 'That is the best match, and too weak to rule out a stranger. Teaching it another round under the same name helps.',
    };
  }
  if (purpose.kind === 'return') {
    return {
      title: 'It did not recognise you.',
      text: 'No match stood out enough for it to give a name. Teaching it a second round under the same name helps.',
    };
  }
  return {
    title: 'You are a stranger to it.',
    text: `It compared you with the ${known} people it learned from and named none of them. The nearest is ${nearest.user}, which is a resemblance and no more.`,
  };
}

function taught(name: string, enrolment: NonNullable<Result['enrolment']>): Headline {
  if (enrolment.outcome === 'refused') {
    return {
      title: 'It could not learn you yet.',
      text: `Nothing was stored: ${enrolment.reason}.`,
    };
  }
  return {
    title: `It has learned you, ${name}.`,
    text:
      enrolment.outcome === 'unsaved'
        ? `It will forget you when this page closes. ${enrolment.reason}`
        : 'A summary of your movement is now saved in this browser, and nowhere else. Reload the page or come back tomorrow, and see if it knows you.',
  };
}
