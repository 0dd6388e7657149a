import type { Exposure, Rarity } from 'cursorprint';
import { amount } from '../parts/format';
import { Chapter } from '../parts/layout';

const PARTS = [
  ['overall', 'Hand and computer together', 'could be mistaken for you'],
  ['hand', 'Your hand alone', 'has a hand like yours'],
  ['computer', 'Your computer alone', 'has a computer like yours'],
] as const;

/** The estimate stops at the number of people, whether one of them is alike or none. */
const isBeyond = ({ estimate }: Rarity, people: number) => Math.round(estimate) >= people;

export function HowExposed({ exposure }: { exposure: Exposure }) {
  const { people } = exposure;
  // The parts are worth showing only where one of them says something else than the whole.
  const differ = PARTS.some(([part]) => !isBeyond(exposure[part], people));
  return (
    <Chapter
      title="How easy are you to single out?"
      intro={
        <>
          The rarer your movement is, the more easily a site can tell you from everybody else. The
          dots stand for the people whom the page learned from, and any coloured ones are like you.{' '}
          <a href="#protect">See what would protect you.</a>
        </>
      }
    >
      <div class="columns" data-panel="exposure">
        {PARTS.slice(0, differ ? undefined : 1).map(([part, title, likeness]) => {
          const rarity = exposure[part];
          const beyond = isBeyond(rarity, people);
          return (
            <div key={part} class="panel stack exposure">
              <h3 class="label">{title}</h3>
              <p class="rarity">
                <span class={part}>
                  {beyond ? 'Rarer than we can measure' : `About 1 in ${amount(rarity.estimate)}`}
                </span>{' '}
                <small>
                  {beyond && `At most one of ${amount(people)} people `}
                  {likeness}
                </small>
              </p>
              <Crowd people={people} share={beyond ? 0 : 1 / rarity.estimate} ink={part} />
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
    ? `With so few people to compare, the true figure could be as high as 1 in ${amount(low)}.`
    : `The true figure is likely to be between 1 in ${amount(low)} and 1 in ${amount(high)}.`;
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
