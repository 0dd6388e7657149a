import type { FeatureSet } from 'cursorprint';
import { useState } from 'preact/hooks';
import { counted } from '../parts/format';
import { Chapter } from '../parts/layout';
import { Failure } from '../parts/notice';
import { SeedField } from '../parts/seed';
import { Segments } from '../parts/segments';
import type { Dataset } from '../worker/dataset';
import type { Inspection, StudyOptions } from '../worker/protocol';
import { FurtherChoices } from './further';
import { defaultsOf, fitting, PROTOCOLS, shownOf } from './protocols';
import { cancel, progress, report, runStudy, study, training } from './state';

const SETS: [FeatureSet, string][] = [
  ['paper', 'The paper’s 22'],
  ['full', 'Hand and computer'],
];

export function StudyForm({ data, inspection }: { data: Dataset; inspection: Inspection }) {
  const [options, setOptions] = useState<StudyOptions>(
    (report.value?.data === data && report.value.options) || fitting(inspection),
  );
  const change = (some: Partial<StudyOptions>) => setOptions({ ...options, ...some });
  const busy = study.busy || training.busy;
  return (
    <Chapter
      title="Run the study"
      intro="A protocol decides what the model learns from and what it is tested on. The same data, choices and seed always give the same figures, here and on the command line."
    >
      <form
        class="stack sidebar"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void runStudy(data, shownOf(options));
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
          {options.protocol !== 'claims' && (
            <Segments
              legend="Features"
              options={SETS}
              value={options.set}
              onChange={(set) => change({ set })}
            />
          )}
          <SeedField value={options.seed} onChange={(seed) => change({ seed })} />
          {inspection.flagged > 0 && (
            <label class="check">
              <input
                type="checkbox"
                checked={options.clean}
                onChange={() => change({ clean: !options.clean })}
              />
              Leave out {counted(inspection.flagged, 'flagged session')}
            </label>
          )}
        </div>
        <FurtherChoices data={data} inspection={inspection} options={options} onChange={change} />
        <div class="row">
          <button type="submit" class="button primary" aria-disabled={busy}>
            Train and evaluate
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
