import type { Evidence as Parts } from 'cursorprint';
import { percent } from './format';

/** How the evidence about one person divides between the hand and the computer. */
export function Evidence({ hand, computer }: Parts) {
  const total = Math.abs(hand ?? 0) + Math.abs(computer ?? 0);
  const parts = [
    { ink: 'hand', name: 'Hand', weight: hand ?? 0 },
    { ink: 'computer', name: 'Computer', weight: computer ?? 0 },
  ].map((part) => ({ ...part, share: total && Math.abs(part.weight) / total }));
  return (
    <div class="evidence">
      <span class="bar" aria-hidden="true">
        {parts.map(({ ink, weight, share }) => (
          <span
            key={ink}
            class={weight < 0 ? `${ink} against` : ink}
            style={{ width: `${share * 100}%` }}
          />
        ))}
      </span>
      {parts.map(({ ink, name, weight, share }) => (
        <span key={ink}>
          <strong class={ink}>{name}</strong> {total > 0 && percent(share)}
          {weight < 0 && ' against'}
        </span>
      ))}
    </div>
  );
}
