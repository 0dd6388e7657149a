import { useJob } from '../parts/job';
import { Segments } from '../parts/segments';
import type { Dataset } from '../worker/dataset';
import type { Inspection, StudyOptions } from '../worker/protocol';
import { labelsOf, takes } from './protocols';

const CIRCUMSTANCES = {
  taps: 'Trackpad taps',
  pauses: 'Pauses to read',
  'no-clicks': 'No clicks',
  'one-setup': 'One computer',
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
          legend="Also enrol on each, and probe on each other"
          options={[[undefined, 'No matrix'], ...labels.map((by) => [by, `By ${by}`] as const)]}
          value={options.by}
          onChange={(by) => onChange({ by })}
        />
      )}
      {taken.circumstance && (
        <Checks
          legend="Edit into every recording"
          choices={Object.entries(CIRCUMSTANCES)}
          chosen={options.circumstance?.split('+') ?? []}
          onChange={(chosen) => onChange({ circumstance: chosen.join('+') || undefined })}
        />
      )}
      {taken.families && (
        <details>
          <summary>Leave out families of features</summary>
          <Checks
            legend="Fit without"
            choices={families.map((family) => [family, family])}
            chosen={options.without ?? []}
            onChange={(without) => onChange({ without })}
          />
          <label class="check">
            <input
              type="checkbox"
              checked={options.ablate ?? false}
              onChange={() => onChange({ ablate: !options.ablate })}
            />
            Also fit without each family in turn, which takes several times as long
          </label>
        </details>
      )}
    </>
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
          <label key={value} class="check">
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={() => onChange(toggled(value))}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
