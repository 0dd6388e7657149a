// The codes that stand for participants' names.

/** No vowels, so that no code spells a word, and nothing that is easily misread as another sign. */
const SIGNS = 'CDFHJKMNPRTVWX34679';
const HALF = 3;

/** One of the page's codes, however it was typed. Digits alone are a researcher's own number. */
const OURS = new RegExp(`^(?=.*[a-z])([${SIGNS}]{${HALF}})-?([${SIGNS}]{${HALF}})$`, 'i');

/** Random, so that nobody finds another person's recordings by counting on from their own code. */
export function newCodes(count: number): string[] {
  const codes = new Set<string>();
  while (codes.size < count) {
    const draws = crypto.getRandomValues(new Uint32Array(2 * HALF));
    const signs = Array.from(draws, (draw) => SIGNS[draw % SIGNS.length]).join('');
    if (OURS.test(signs)) codes.add(spelt(signs));
  }
  return [...codes];
}

/** A typed code as it was handed out, where it is one of the page's. */
export function spelt(typed: string): string {
  return typed.trim().replace(OURS, (_, first, second) => `${first}-${second}`.toUpperCase());
}

/** Case and hyphens tell no two people apart, but for a hyphen between digits: 1-11 is not 11-1. */
export function isSameCode(one: string, other: string): boolean {
  const bare = (code: string) =>
    spelt(code)
      .toLowerCase()
      .replace(/(?<!\d)-|-(?!\d)/g, '');
  return bare(one) === bare(other);
}
