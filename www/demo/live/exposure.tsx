import type { Exposure, Rarity } from 'cursorprint';
import { amount } from '../parts/format';
import { Chapter } from '../parts/layout';

const PARTS = [
  ['overall', 'Altogether', 'moves like you'],
  ['hand', 'Your hand alone', 'has a hand like yours'],
  ['computer', 'Your computer alone', 'has a set-up like yours'],
] as const;

export function HowExposed({ exposure }: { exposure: Exposure }) {
  const { people } = exposure;
  return (
    <Chapter
      title="How exposed am I?"
      intro={
        <>
          The rarer your movement, the easier you are to single out. This is an estimate from the
          model’s {people} people, so it can show nothing rarer than that crowd allows.{' '}
          <a href="#protect">See what would protect you.</a>
        </>
      }
    >
      <div class="columns" data-panel="exposure">
        {PARTS.map(([part, title, likeness]) => (
          <div key={part} class="panel stack">
            <h3 class="label">{title}</h3>
            <p class="rarity">
              <span class={part}>About 1 in {amount(exposure[part].estimate)}</span>{' '}
              <small>{likeness}</small>
            </p>
            <Crowd people={people} rarity={exposure[part]} ink={part} />
            <p class="small">{uncertainty(exposure[part])}</p>
          </div>
        ))}
      </div>
    </Chapter>
  );
}

function uncertainty({ low, high, capped }: Rarity): string {
  return capped
    ? `Plausibly anywhere from 1 in ${amount(low)} to rarer than these people can show.`
    : `Plausibly between 1 in ${amount(low)} and 1 in ${amount(high)}.`;
}

const MOST_DOTS = 96;

function Crowd({ people, rarity, ink }: { people: number; rarity: Rarity; ink: string }) {
  const dots = Math.min(people, MOST_DOTS);
  const alike = Math.max(Math.round(dots / rarity.estimate), 1);
  return (
    <div class={`crowd ${ink}`} aria-hidden="true">
      {Array.from({ length: dots }, (_, dot) => (
        <span key={dot} class={dot < alike ? 'alike' : undefined} />
      ))}
    </div>
  );
}
