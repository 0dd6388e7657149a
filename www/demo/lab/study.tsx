import type { FeatureSet } from 'cursorprint';
import { Check } from '../parts/check';
import { counted } from '../parts/format';
import { Chapter } from '../parts/layout';
import { Failure } from '../parts/notice';
import { SeedField } from '../parts/seed';
import { Segments } from '../parts/segments';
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
      <form
        class="stack sidebar"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void runStudy(data, options);
        }}
      >
        <fieldset>
          <legend class="label">Protocol</legend>
          <div class="choices">
            {PROTOCOLS.map(([protocol, name, about]) => (
              <label key={protocol}>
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
              legend="Features to measure"
              options={SETS}
              value={options.set}
              onChange={(set) => change({ set })}
            />
          )}
          <SeedField value={options.seed} onChange={(seed) => change({ seed })} />
          {inspection.flagged > 0 && (
            <Check checked={options.clean} onChange={(clean) => change({ clean })}>
              Leave out {counted(inspection.flagged, 'suspect session')}
            </Check>
          )}
        </div>
        {labels.length > 0 && (
          <Segments
            legend="Also test whether recognition carries over"
            options={[
              [undefined, 'No'],
              ...labels.map((by) => [by, `From one ${by} to another`] as const),
            ]}
            value={options.by}
            onChange={(by) => change({ by })}
          />
        )}
        <div class="row">
          <button type="submit" class="button primary" aria-disabled={busy}>
            {measuresModel(options) ? 'Evaluate' : 'Train and evaluate'}
          </button>
          {busy && (
            <>
              <button type="button" class="button" onClick={cancel}>
                Cancel
              </button>
              <ProgressBar />
            </>
          )}
        </div>
        <Failure job={study} title="The study could not be run." />
      </form>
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
