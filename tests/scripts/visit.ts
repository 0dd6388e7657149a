// A script's visit to a page: where it clicks, how long it waits, and what the page is told.
import type { Move, Point } from './generators.ts';

export const HEADER = 'client timestamp,button,state,x,y';
const FRAME_MS = 1000 / 60;

/** Park and Miller's generator, from 0 to 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function logNormal(random: () => number, median: number, spread: number): number {
  const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return median * Math.exp(spread * normal);
}

/** Targets on a screen of 1920 by 1080, from a form's next field to the far side. */
export function targets(count: number, random: () => number): Point[] {
  let last: Point = [960, 540];
  const points = [last];
  while (points.length <= count) {
    const [distance, angle] = [40 + 1200 * random() ** 2, 2 * Math.PI * random()];
    const x = Math.round(last[0] + distance * Math.cos(angle));
    const y = Math.round(last[1] + distance * Math.sin(angle));
    if (x < 50 || x > 1870 || y < 50 || y > 1030) continue;
    last = [x, y];
    points.push(last);
  }
  return points;
}

/** A person's waits around a click, in ms. */
export function waits(random: () => number): { before: number; hold: number; after: number } {
  return {
    before: logNormal(random, 110, 0.5),
    hold: logNormal(random, 95, 0.25),
    after: logNormal(random, 400, 0.7),
  };
}

/** When each point of a move is sent. The spreads are those that Chromium shows under load. */
function times({ points, sleepMs }: Move, startMs: number, random: () => number): number[] {
  let now = startMs;
  return points.map(() => {
    const missedFrames = random() < 0.02 ? 1 : 0;
    now = sleepMs
      ? now + sleepMs + logNormal(random, 0.8, 1)
      : (Math.floor(now / FRAME_MS) + 1 + missedFrames) * FRAME_MS + logNormal(random, 3, 0.7);
    return now;
  });
}

/** Takes moves off the list for `seconds` on the clock, and gives what the page saw as CSV. */
export function record(moves: Move[], seconds: number, random: () => number): string {
  const rows = [HEADER];
  let now = 0;
  let position = '';
  const add = (state: string) => rows.push(`${Math.round(now)},${state},${position}`);
  while (now < seconds * 1000) {
    const move = moves.shift();
    if (!move) throw new Error('The script has run out of moves');
    const sent = times(move, now, random);
    for (const [index, point] of move.points.entries()) {
      now = sent[index] ?? now;
      position = point.map(Math.floor).join();
      // Of the moves within one frame, a page is given the last.
      const next = sent[index + 1] ?? Number.POSITIVE_INFINITY;
      if (Math.floor(next / FRAME_MS) > Math.floor(now / FRAME_MS)) add('NoButton,Move');
    }
    const { before, hold, after } = waits(random);
    now += before;
    add('Left,Pressed');
    now += hold;
    add('Left,Released');
    now += after;
  }
  return `${rows.join('\n')}\n`;
}
