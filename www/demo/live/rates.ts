import { percent } from '../parts/format.ts';

/**
 * How the page's rounds fare, as counts. docs/demo.md has the protocol, and
 * tests/e2e/demo/rates.test.ts fails if these no longer hold.
 */
export const RATES = {
  /** SapiMouse's people, coming back in another session, to models that never saw them. */
  people: 96,
  greetedAtOnce: 57,
  greetedWithinTwo: 95,
  strangers: 576,
  strangersGreeted: 4,
  /** People who all used one trackpad, and whom the shipped model never saw. */
  sharing: { people: 31, strangers: 186, strangersGreeted: 22 },
};

/** SapiMouse's other people, on whom nothing was tuned. They were tried on version 0.3 only. */
const RESERVED = { people: 24, greetedWithinTwo: 19 };

/** Wilson's 95% interval for a count, in words. */
export function interval(count: number, of: number): string {
  const z = 1.96;
  const half = z * Math.sqrt((count * (of - count)) / of + z ** 2 / 4);
  const end = (side: number) => percent((count + z ** 2 / 2 + side * half) / (of + z ** 2));
  return `${end(-1)} to ${end(1).replace('>', 'over ')}`;
}

const { people, greetedWithinTwo, strangers, strangersGreeted, sharing } = RATES;

export const HOW_OFTEN = [
  `Recordings of ${people} volunteers of the SapiMouse study were played to models that had never seen them. It recognised ${greetedWithinTwo} within two rounds, if they said who they were after a miss. The 95% interval is ${interval(greetedWithinTwo, people)}.`,
  `Expect less, since the page was tuned on those recordings. Of ${RESERVED.people} other volunteers, an earlier version recognised ${RESERVED.greetedWithinTwo} (${interval(RESERVED.greetedWithinTwo, RESERVED.people)}).`,
  `A stranger got somebody’s name in ${strangersGreeted} of ${strangers} tries. Among ${sharing.people} people who shared one trackpad, that happened in ${sharing.strangersGreeted} of ${sharing.strangers}.`,
];
