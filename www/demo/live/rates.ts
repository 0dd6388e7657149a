/**
 * How the page's rounds fare on real people, as shares. docs/demo.md has the protocol, and
 * tests/e2e/demo/rates.test.ts fails if these no longer hold.
 */
export const RATES = {
  /** SapiMouse's people, in another session, with models that never saw them. */
  people: 96,
  greetedAtOnce: 0.45,
  greetedWithinTwo: 0.94,
  strangersGreeted: 0.002,
  /** People who all used one trackpad, and whom the shipped model never saw. */
  sharing: { people: 31, strangersGreeted: 0.15 },
};
