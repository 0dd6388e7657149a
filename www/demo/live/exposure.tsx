import type { Exposure, Rarity } from 'cursorprint';
import { amount } from '../parts/format';
import { Chapter } from '../parts/layout';

const PARTS = [
  ['overall', 'Hand and computer together', 'could be mistaken for you'],
  ['hand', 'Your hand alone', 'has a hand like yours'],
  ['computer', 'Your computer alone', 'has a computer like yours'],
] as const;

export function HowExposed({ exposure }: { exposure: Exposure }) {
  const { people } = exposure;
  return (
    <Chapter
      title="How easy are you to single out?"
      intro={
        <>
          The rarer your movement is, the easier a site can tell you from everybody else. Each dot
          is one of the people whom the page learned from, and the filled ones are like you.{' '}
          <a href="#protect">See what would protect you.</a>
        </>
      }
    >
      <div class="columns" data-panel="exposure">
        {PARTS.map(([part, title, likeness]) => {
          const rarity = exposure[part];
          // The estimate stops at the number of people, whether one of them is alike or none.
          const isBeyond = Math.round(rarity.estimate) >= people;
          return (
            <div key={part} class="panel stack exposure">
              <h3 class="label">{title}</h3>
              <p class="rarity">
                <span class={part}>
                  {isBeyond ? 'Rarer than we can measure' : `About 1 in ${amount(rarity.estimate)}`}
                </span>{' '}
                <small>
                  {isBeyond && `At most one of ${amount(people)} people `}
                  {likeness}
                </small>
              </p>
              <Crowd people={people} share={isBeyond ? 0 : 1 / rarity.estimate} ink={part} />
              <p class="small">{uncertainty(rarity)}</p>
            </div>
          );
        })}
      </div>
    </Chapter>
  );
}

function uncertainty({ low, high, capped }: Rarity): string {
  return capped
    ? `Among more people, it could be as common as 1 in ${amount(low)}.`
    : `Among more people, it could be from 1 in ${amount(low)} to 1 in ${amount(high)}.`;
}

const MOST_DOTS = 96;

function Crowd({ people, share, ink }: { people: number; share: number; ink: string }) {
  const dots = Math.min(people, MOST_DOTS);
  const alike = Math.round(dots * share);
  return (
    <div class={`crowd ${ink}`} aria-hidden="true">
      {Array.from({ length: dots }, (_, dot) => (
        <span key={dot} class={dot < alike ? 'alike' : undefined} />
      ))}
    </div>
  );
}
