import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { mock } from 'node:test';
import { path } from 'ghost-cursor';
import { overshoot } from 'ghost-cursor/lib/math.js';

export type Point = [x: number, y: number];

/** One move to a target. Without a sleep, the script waits for the browser after each point. */
export interface Move {
  points: Point[];
  sleepMs: number;
}

/** Makes the moves from the first target through all the others. */
type Generator = (targets: Point[], random: () => number) => Move[];

function eachPair(targets: Point[], points: (from: Point, to: Point) => Point[]): Move[] {
  return targets
    .slice(1)
    .map((to, index) => ({ points: points(targets[index] ?? to, to), sleepMs: 0 }));
}

/** As `mouse.move(x, y, { steps })`, which the test in a real browser calls itself. */
function playwright(fewest: number, most: number): Generator {
  return (targets, random) =>
    eachPair(targets, ([fromX, fromY], [toX, toY]) => {
      const steps = Math.round(fewest + random() * (most - fewest));
      return Array.from({ length: steps }, (_, step) => [
        fromX + ((toX - fromX) * (step + 1)) / steps,
        fromY + ((toY - fromY) * (step + 1)) / steps,
      ]);
    });
}

/** The points of `cursor.click(element)`, which overshoots a target that is far away. */
export function ghostPoints([fromX, fromY]: Point, [x, y]: Point): Point[] {
  const [from, to] = [
    { x: fromX, y: fromY },
    { x, y },
  ];
  const past = Math.hypot(x - fromX, y - fromY) > 500 && overshoot(to, 120);
  const points = past
    ? [...path(from, past), ...path(past, to, { spreadOverride: 10 })]
    : path(from, to);
  return points.map((point) => [point.x, point.y]);
}

const ghostCursor: Generator = (targets, random) => {
  const seeded = mock.method(Math, 'random', random);
  const moves = eachPair(targets, ghostPoints);
  seeded.mock.restore();
  return moves;
};

function python(name: string): Generator {
  return (targets, random) => {
    const args = [join(import.meta.dirname, 'curves.py'), name, `${Math.floor(random() * 1e9)}`];
    const options = { input: JSON.stringify(targets), maxBuffer: 1 << 28 };
    return JSON.parse(execFileSync('python3', args, options).toString());
  };
}

export const GENERATORS: Record<string, Generator> = {
  'Playwright, 1 step': playwright(1, 1),
  'Playwright, 5 to 10 steps': playwright(5, 10),
  'Playwright, 10 to 100 steps': playwright(10, 100),
  'ghost-cursor': ghostCursor,
  'HumanCursor on the desktop': python('humancursor'),
  'HumanCursor on the desktop, steady': python('humancursor-steady'),
  'HumanCursor through WebDriver': python('humancursor-web'),
  pyclick: python('pyclick'),
  'pyclick, 0.3 to 1.2 s a move': python('pyclick-quick'),
};
