import type { FeatureSet } from 'cursorprint';
import { Button, Check, Form, SeedField, Segments } from '../parts/controls';
import { counted } from '../parts/format';
import { Chapter } from '../parts/layout';
import { Failure } from '../parts/notice';
import type { Dataset } from '../worker/dataset';
import type { Inspection, StudyOptions } from '../worker/protocol';
import { defaultsOf, labelsUnder, measuresModel, optionsFor, PROTOCOLS } from './protocols';
import { cancel, choices, progress, runStudy, study, training } from './state';

const SETS: [FeatureSet, string][] = [
  ['full', 'Cursorprint’s full set'],
  ['paper', 'The 22 simple ones of the paper'],
];

export function StudyForm({ data, inspection }: { data: Dataset; inspection: Inspection }) {
  const options = optionsFor(inspection, choices.value);
  const labels = labelsUnder(options, inspection);
  const change = (some: Partial<StudyOptions>) => {
    choices.value = { ...choices.value, ...some };
  };
  const busy = study.busy || training.busy;
  return (
    <Chapter
      title="Run the study"
      intro="A protocol decides what the model learns from and what it is tested on. The seed fixes every random draw, so the same data, choices and seed always give the same figures, here and on the command line, which has further choices."
    >
      <Form class="stack loose" onSend={() => busy || runStudy(data, options)}>
        <fieldset>
          <legend class="label">Protocol</legend>
          <div class="choices fields">
            {PROTOCOLS.map(([protocol, name, about]) => (
              <label key={protocol} class="card stack">
                <input
                  type="radio"
                  name="protocol"
                  value={protocol}
                  checked={protocol === options.protocol}
                  onChange={() => change(defaultsOf(protocol))}
                />
                <strong>{name}</strong> <span class="small">{about}</span>
              </label>
            ))}
          </div>
        </fieldset>
        <div class="row picker">
          {!measuresModel(options) && (
            <Segments
              label="Features to measure"
              options={SETS}
              value={options.set}
              onChange={(set) => change({ set })}
            />
          )}
          <SeedField value={options.seed} onChange={(seed) => change({ seed })} />
          {inspection.flagged > 0 && (
            <Check
              label={`Leave out ${counted(inspection.flagged, 'suspect session')}`}
              value={options.clean}
              onChange={(clean) => change({ clean })}
            />
          )}
        </div>
        {labels.length > 0 && (
          <Segments
            label="Also test whether recognition carries over"
            options={[
              [undefined, 'No'],
              ...labels.map((by) => [by, `From one ${by} to another`] as const),
            ]}
            value={options.by}
            onChange={(by) => change({ by })}
          />
        )}
        <div class="row">
          <Button type="submit" look="primary" aria-disabled={busy}>
            {measuresModel(options) ? 'Evaluate' : 'Train and evaluate'}
          </Button>
          {busy && <Button onClick={cancel}>Cancel</Button>}
          {busy && <ProgressBar />}
        </div>
        <Failure job={study} title="The study could not be run." />
      </Form>
    </Chapter>
  );
}

function ProgressBar() {
  const { stage, share } = progress.value;
  return (
    <label class="progress">
      <span class="label">{stage}</span>
      <progress value={share} />
    </label>
  );
}
