import { Check } from '../parts/check';
import { useJob } from '../parts/job';
import { Segments } from '../parts/segments';
import type { Dataset } from '../worker/dataset';
import type { Inspection, StudyOptions } from '../worker/protocol';
import { labelsOf, takes } from './protocols';

const CIRCUMSTANCES = {
  taps: 'tapped on a trackpad',
  pauses: 'paused to read',
  'no-clicks': 'never clicked',
  'one-setup': 'used the same computer',
};

const IMPOSTORS = [
  [undefined, 'Possibly the owner’s computer'],
  ['remote', 'A computer of their own'],
] as const;

/** What each family of features describes, beside the name that reports give it. */
const FAMILIES: Record<string, string> = {
  motion: 'speed and turns',
  pulses: 'surges of speed',
  bursts: 'runs and rests',
  clicks: 'their timing',
  strokes: 'from click to click',
  sampling: 'how the computer reports',
};

interface Props {
  data: Dataset;
  inspection: Inspection;
  options: StudyOptions;
  onChange: (some: Partial<StudyOptions>) => void;
}

/** The choices that only some protocols take. */
export function FurtherChoices({ data, inspection, options, onChange }: Props) {
  const families = useJob(() => data.use((api) => api.families()), [data]).value ?? [];
  const labels = labelsOf(inspection);
  const taken = takes(options);
  return (
    <>
      {taken.by && labels.length > 0 && (
        <Segments
          legend="Also test whether recognition carries over"
          options={[
            [undefined, 'No'],
            ...labels.map((by) => [by, `From one ${by} to another`] as const),
          ]}
          value={options.by}
          onChange={(by) => onChange({ by })}
        />
      )}
      {taken.impostors && (
        <>
          <Segments
            legend="An impostor uses"
            options={IMPOSTORS}
            value={options.against}
            onChange={(against) => onChange({ against })}
          />
          <Checks
            legend="Change the recordings as if everybody had"
            choices={Object.entries(CIRCUMSTANCES)}
            chosen={options.circumstance?.split('+') ?? []}
            onChange={(chosen) => onChange({ circumstance: chosen.join('+') || undefined })}
          />
        </>
      )}
      {taken.calibrate && <Calibrating options={options} onChange={onChange} />}
      {taken.families && (
        <details>
          <summary>Leave out families of features</summary>
          <Checks
            legend="Train the model without"
            choices={families.map((family) => [
              family,
              FAMILIES[family] ? `${family} (${FAMILIES[family]})` : family,
            ])}
            chosen={options.without ?? []}
            onChange={(without) => onChange({ without })}
          />
          <Check checked={options.ablate} onChange={(ablate) => onChange({ ablate })}>
            Also show what each family adds, by training without each in turn. This takes several
            times as long.
          </Check>
        </details>
      )}
    </>
  );
}

function Calibrating({ options, onChange }: Pick<Props, 'options' | 'onChange'>) {
  const { calibrate, sameComputer, against } = options;
  return (
    <div>
      <Check
        checked={calibrate}
        onChange={(calibrate) => onChange({ calibrate, ...(calibrate && { against: 'remote' }) })}
      >
        Calibrate the model to these people
      </Check>
      {calibrate && (
        <Check checked={sameComputer} onChange={(sameComputer) => onChange({ sameComputer })}>
          They all used the same computer
        </Check>
      )}
      <p class="small">
        Calibrating teaches the model what is usual in your data. It learns from half of the
        accounts at a time, so it needs at least 16 people.
        {calibrate &&
          !sameComputer &&
          against !== 'remote' &&
          ' It changes nothing against an impostor at the owner’s computer, unless everybody used the same one.'}
      </p>
    </div>
  );
}

interface ChecksProps {
  legend: string;
  choices: [value: string, label: string][];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function Checks({ legend, choices, chosen, onChange }: ChecksProps) {
  const toggled = (one: string) =>
    choices.map(([value]) => value).filter((value) => chosen.includes(value) !== (value === one));
  return (
    <fieldset>
      <legend class="label">{legend}</legend>
      <div class="row spaced">
        {choices.map(([value, label]) => (
          <Check
            key={value}
            checked={chosen.includes(value)}
            onChange={() => onChange(toggled(value))}
          >
            {label}
          </Check>
        ))}
      </div>
    </fieldset>
  );
}
