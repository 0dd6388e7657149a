import type { Cursorprint, Trait } from 'cursorprint';
import { useState } from 'preact/hooks';
import { amount } from './format';
import { Figures, Fold } from './layout';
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
  const rows = [
    ['Movement', amount(seconds), 'seconds'],
    ...(hasTraits ? SHOWN_TRAITS : []).map(([name, label, unit]) => {
      const trait = traits.find((each) => each.name === name);
      return [label, trait ? figureOf(trait) : '–', unit];
    }),
    ['Moves and clicks', amount(events), ''],
  ].map(([label, figure, unit]) => [label, [figure, ' ', <small key="unit">{unit}</small>]]);
  return <Figures of={Object.fromEntries(rows)} />;
}

/** Every feature by the command line's name for it, drawn only while it is unfolded. */
function FeatureList({ about, features }: { about: string; features: Features }) {
  const [open, setOpen] = useState(false);
  const all = Object.entries(features);
  const rows = (open ? all : []).map(([name, value]) => [
    name,
    value === null ? 'missing' : <data value={value}>{Number(value.toPrecision(4))}</data>,
  ]);
  return (
    <Fold title={`The ${all.length} ${about}`} onToggle={(it) => setOpen(it.currentTarget.open)}>
      {open && <Figures look="features" of={Object.fromEntries(rows)} />}
    </Fold>
  );
}

export function FeatureLists({ paper, full }: Measured) {
  return (
    <div>
      <FeatureList about="features that Cursorprint uses" features={full} />
      <FeatureList about="simpler features of an earlier research paper" features={paper} />
    </div>
  );
}
