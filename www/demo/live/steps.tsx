import { computed } from '@preact/signals';
import { Button } from '../parts/controls';
import { nextStep, type Step, TRIALS } from './path';
import { play } from './play';
import { canRemember, people } from './recogniser';
import type { Result } from './round';
import { passed } from './ticks';

const STEPS = [
  ['meet', 'See your habits'],
  ['remember', 'Be remembered'],
  ['return', 'Be recognised'],
  ['elsewhere', 'Try another site'],
  ['friend', 'Let a friend try'],
] as const;

const standing = computed(() => ({
  canRemember: canRemember.value,
  remembersAnybody: people.value.length > 0,
  passed: passed.value,
}));

export const stepAfter = (result: Result | null): Step => nextStep(result, standing.value);

/** The path, with what is behind the visitor ticked. Any trial can be taken out of turn. */
export function Steps({ result }: { result: Result | null }) {
  const { remembersAnybody, passed } = standing.value;
  const next = stepAfter(result);
  const current = next === 'carry-on' ? result?.purpose.kind : next;
  const done: Step[] = remembersAnybody ? ['meet', 'remember', ...passed] : [];
  if (next === 'remember') done.push('meet');
  return (
    <ol class="path columns" aria-label="The five steps">
      {STEPS.map(([step, title], index) => {
        const trial = remembersAnybody && TRIALS.find((kind) => kind === step);
        const isDone = done.includes(step);
        return (
          <li
            key={step}
            class={isDone ? 'row done' : 'row'}
            aria-current={step === current ? 'step' : undefined}
          >
            <strong aria-hidden="true">{isDone ? '✓' : index + 1}</strong>
            {trial ? (
              <Button look="link" onClick={() => play({ kind: trial })}>
                {title}
              </Button>
            ) : (
              title
            )}
            {isDone && <span class="visually-hidden">, done</span>}
          </li>
        );
      })}
    </ol>
  );
}
