import type { Cursorprint, Trait } from 'cursorprint';
import { useState } from 'preact/hooks';
import { amount } from './format';
import { figureOf } from './traits';

type Features = Record<string, number | null>;

interface Readings {
  seconds: number;
  events: number;
  traits: Trait[];
  /** A model of the paper's method measures none. */
  hasTraits: boolean;
}

export type Measured = Readings & Record<'paper' | 'full', Features>;

export function readingsOf(cursorprint: Cursorprint): Readings {
  const { seconds, events } = cursorprint.progress();
  const hasTraits = cursorprint.model.set === 'full';
  return { seconds, events, traits: cursorprint.traits(), hasTraits };
}

export function measure(cursorprint: Cursorprint): Measured {
  const [paper, full] = [cursorprint.features('paper'), cursorprint.features('full')];
  return { ...readingsOf(cursorprint), paper, full };
}

const SHOWN_TRAITS = [
  ['speed', 'Typical speed', 'pixels/s'],
  ['click-hold', 'Length of a click', 'ms'],
  ['pause-before-click', 'Pause before a click', 'ms'],
  ['detour', 'Curves in the path', '% longer'],
] as const;

export function Readouts({ seconds, events, traits, hasTraits }: Readings) {
  const figures = [
    ['Movement', amount(seconds), 'seconds'],
    ...(hasTraits ? SHOWN_TRAITS : []).map(([name, label, unit]) => {
      const trait = traits.find((each) => each.name === name);
      return [label, trait ? figureOf(trait) : '–', unit];
    }),
    ['Moves and clicks', amount(events), ''],
  ];
  return (
    <dl class="readouts">
      {figures.map(([label, figure, unit]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {figure} <small>{unit}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Every feature by the command line's name for it, drawn only while it is unfolded. */
function FeatureList({ title, features }: { title: string; features: Features }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && (
        <dl class="features">
          {Object.entries(features).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                {value === null ? (
                  'missing'
                ) : (
                  <data value={value}>{Number(value.toPrecision(4))}</data>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </details>
  );
}

export function FeatureLists({ paper, full }: Measured) {
  const count = (features: Features) => Object.keys(features).length;
  return (
    <div>
      <FeatureList title={`The ${count(full)} features that Cursorprint uses`} features={full} />
      <FeatureList
        title={`The ${count(paper)} simpler features of an earlier research paper`}
        features={paper}
      />
    </div>
  );
}
