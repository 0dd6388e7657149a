/**
 * How the page's rounds fare with the shipped model, as shares. docs/demo.md has the protocol,
 * and tests/e2e/demo/rates.test.ts fails if these no longer hold.
 */
export const RATES = {
  /** SapiMouse's people, coming back in another session. */
  people: 96,
  greetedAtOnce: 0.55,
  greetedWithinTwo: 0.95,
  strangersGreeted: 0.007,
  /** People who all used one trackpad, and whom the shipped model never saw. */
  sharing: { people: 31, strangersGreeted: 0.07 },
};
