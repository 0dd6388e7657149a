import { adoptModel } from '../live/model';
import { download } from '../parts/download';
import { Chapter } from '../parts/layout';
import { Busy, Failure } from '../parts/notice';
import { replayDataset } from '../replay/sources';
import type { Dataset } from '../worker/dataset';
import type { StudyOptions } from '../worker/protocol';
import { givesModel } from './protocols';
import { Report } from './report';
import { downloaded, makeModel, opened, report, study, training } from './state';

export function StudyResults() {
  if (!report.value) return null;
  const { options, data } = report.value;
  const stale =
    data === opened.dataset.value
      ? ''
      : ' The data has changed since, and the report stays until you run another study.';
  return (
    <div id="results" class="stack">
      {givesModel(options) && <ModelChapter data={data} options={options} />}
      <Chapter
        title="The report"
        intro={`This is the ${options.protocol} protocol with seed ${options.seed}.${stale} It is one self-contained file, and ends with the command that reproduces it.`}
      >
        <Report study={report.value} title="The report" />
      </Chapter>
    </div>
  );
}

function describe({ calibrate, without = [] }: StudyOptions): string {
  if (calibrate)
    return 'This is the page’s model, calibrated on all of your people. It holds nobody’s name or movement, and is the file that a site like yours would load.';
  const fewer = without.length > 0 ? `, without the features of ${without.join(' and ')},` : '';
  return `It is trained as in the report${fewer} but on all of your sessions, so none is left to test this very file. It can recognise your people: share it only as they have agreed.`;
}

function ModelChapter({ data, options }: { data: Dataset; options: StudyOptions }) {
  const model = training.value;
  const save = () => {
    if (!model) return;
    download('model.cpm', model);
    downloaded.add(model);
  };
  const adopt = (view: 'live' | 'replay') => {
    void adoptModel(model);
    if (view === 'replay') void replayDataset(data);
    location.hash = view;
  };
  return (
    <Chapter title="The model" intro={describe(options)}>
      {training.busy && <Busy>Making the model…</Busy>}
      <Failure job={training} title="The model could not be made." />
      {training.state.value.status === 'idle' && (
        <div class="row">
          <button type="button" class="button" disabled={study.busy} onClick={makeModel}>
            Make the model
          </button>
        </div>
      )}
      {model && (
        <div class="row">
          <button type="button" class="button primary" onClick={save}>
            Download the model
          </button>
          <button type="button" class="button" onClick={() => adopt('live')}>
            Use it in Live
          </button>
          <button type="button" class="button" onClick={() => adopt('replay')}>
            Use it in Replay
          </button>
        </div>
      )}
    </Chapter>
  );
}
