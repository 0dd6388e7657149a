import type { Exposure } from 'cursorprint';
import { amount } from '../parts/format';

const MOST_DOTS = 96;

/** How many of the model's people the round can be told from, with a dot for each person. */
export function StandingOut({ exposure: { people, overall } }: { exposure: Exposure }) {
  // The estimate is the same whether one person is alike or none.
  const alike = Math.round(people / overall.estimate);
  const dots = Math.min(people, MOST_DOTS);
  const inked = Math.round((dots * alike) / people);
  return (
    <section class="split" data-panel="exposure">
      <div class="stack tight">
        <h2>
          A site could tell you from{' '}
          <span class="hand">
            {alike === 1 && 'at least '}
            {amount(people - alike)} of {amount(people)} people.
          </span>
        </h2>
        <p class="aside">
          They are the people whom the page learned from. In a bigger crowd, more would move like
          you. <a href="#protect">See what would protect you.</a>
        </p>
      </div>
      <div class="crowd" aria-hidden="true">
        {Array.from({ length: dots }, (_, dot) => (
          <span key={dot} class={dot < dots - inked ? 'dot' : 'dot alike'} />
        ))}
      </div>
    </section>
  );
}
