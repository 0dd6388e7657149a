import { useState } from 'preact/hooks';
import { amount } from './format';

export type Features = Record<string, number | null>;

/** Six of the paper's features, with the factor that turns each into a familiar unit. */
const READOUTS = [
  { feature: 'speed_mean', label: 'Average speed', factor: 1000, unit: 'px/s' },
  { feature: 'angle_diff_mean', label: 'Average turn', factor: 180 / Math.PI, unit: 'deg' },
  { feature: 'speed_max', label: 'Top speed', factor: 1000, unit: 'px/s' },
  { feature: 'speed_std', label: 'Speed spread', factor: 1000, unit: 'px/s' },
  { feature: 'idle_count', label: 'Pauses', factor: 1, unit: '' },
  { feature: 'active_ms', label: 'Time moving', factor: 0.001, unit: 's' },
];

export function Readouts({ paper }: { paper: Features }) {
  return (
    <dl class="readouts">
      {READOUTS.map(({ feature, label, factor, unit }) => {
        const value = paper[feature];
        return (
          <div key={feature}>
            <dt>{label}</dt>
            <dd>
              {value == null ? '–' : amount(value * factor)} <small>{unit}</small>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** Every feature by the command line's name for it, drawn only while it is unfolded. */
export function FeatureList({ title, features }: { title: string; features: Features }) {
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

export function Measurements({ paper, full }: { paper: Features; full: Features }) {
  return (
    <>
      <Readouts paper={paper} />
      <div>
        <FeatureList title={`The paper’s ${Object.keys(paper).length} features`} features={paper} />
        <FeatureList title={`Cursorprint’s ${Object.keys(full).length} features`} features={full} />
      </div>
    </>
  );
}
