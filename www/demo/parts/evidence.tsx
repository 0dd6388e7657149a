import type { Evidence as Parts } from 'cursorprint';

/** From this share on, one part is most of the evidence. */
const MOST = 0.6;

function inWords(hand: number, computer: number): string {
  if (computer <= 0) return 'The hand alone gave the name.';
  if (hand <= 0) return 'The computer alone gave the name.';
  if (Math.max(hand, computer) < MOST * (hand + computer)) return 'Both counted about equally.';
  return `The ${hand > computer ? 'hand' : 'computer'} counted for more.`;
}

/** How the evidence for a name divides between the hand and the computer. */
export function Evidence(parts: Parts) {
  const [hand, computer] = [Math.max(parts.hand ?? 0, 0), Math.max(parts.computer ?? 0, 0)];
  const width = (part: number) => ({ width: `${(100 * part) / (hand + computer)}%` });
  return (
    <div class="evidence stack tight">
      <span class="bar" aria-hidden="true">
        <span class="hand" style={width(hand)} />
        <span class="computer" style={width(computer)} />
      </span>
      <p class="row apart wide">
        <strong class="hand">The hand’s habits</strong>
        <strong class="computer">The computer’s rhythm</strong>
      </p>
      <p>{inWords(hand, computer)}</p>
    </div>
  );
}
