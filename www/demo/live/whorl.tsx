import { POINTER_OUTLINE } from '../parts/trail';

// A fingerprint whose ridges are mouse strokes: one dot per sample, so that they crowd together
// where a hand sets off and arrives, and spread out where it is fast.

const RIDGES = 16;
const RED_RIDGE = 11;
const GOLDEN = 0.618034;

function onRidge(ridge: number, angle: number): [number, number] {
  const radius = 3 + ridge * 13;
  const swell = 1 + 0.035 * Math.sin(3 * angle + ridge * 0.16) + 0.03 * Math.cos(2 * angle + 1);
  const x = radius * swell * Math.cos(angle);
  const y = (radius * 1.24 + 9) * swell * Math.sin(angle) - (RIDGES - ridge) * 1.6;
  return [x - y * 0.1, y];
}

/** How far a minimum-jerk reach has got after a share `t` of its time. */
const reach = (t: number) => t ** 3 * (10 - 15 * t + 6 * t * t);

function stroke(ridge: number, from: number, to: number): string {
  const samples = Math.ceil((to - from) * (ridge + 1) * 2.9);
  return Array.from({ length: samples + 1 }, (_, sample) => {
    const [x, y] = onRidge(ridge, from + (to - from) * reach(sample / samples));
    return `M${x.toFixed(1)} ${y.toFixed(1)}h0`;
  }).join('');
}

function strokesOf(ridge: number): string {
  const count = 1 + Math.floor(ridge / 4);
  const start = ridge * GOLDEN * 2 * Math.PI;
  const turn = (2 * Math.PI) / count;
  const gap = 1.1 / (ridge + 0.5);
  return Array.from({ length: count }, (_, index) =>
    stroke(ridge, start + index * turn + gap, start + (index + 1) * turn),
  ).join('');
}

export function Whorl() {
  const [from, to] = [1.25, 6.85];
  const [x, y] = onRidge(RED_RIDGE, to);
  return (
    <svg class="whorl" viewBox="-245 -295 490 590" aria-hidden="true">
      {Array.from({ length: RIDGES }, (_, index) => index + 1).map((ridge) => (
        <path
          key={ridge}
          class={ridge === RED_RIDGE ? 'hand' : undefined}
          d={ridge === RED_RIDGE ? stroke(ridge, from, 4) + stroke(ridge, 4, to) : strokesOf(ridge)}
          style={{ animationDelay: `${ridge * 45}ms` }}
        />
      ))}
      <path class="pointer" d={POINTER_OUTLINE} transform={`translate(${x} ${y}) scale(4.2)`} />
    </svg>
  );
}
