import { adoptModel } from '../live/model';
import { download } from '../parts/download';
import { Chapter } from '../parts/layout';
import { Busy, Failure } from '../parts/notice';
import { openFiles } from '../replay/sources';
import type { Dataset } from '../worker/dataset';
import { Report } from './report';
import { dataset, report as lastReport, training } from './state';

export function StudyResults() {
  if (!lastReport.value) return null;
  const { options, data } = lastReport.value;
  const stale = data === dataset.value ? '' : ', on the data as it was read before';
  return (
    <div id="results" class="stack">
      <ModelChapter data={data} />
      <Chapter
        title="The report"
        intro={`The ${options.protocol} protocol with seed ${options.seed}${stale}. It is one self-contained file, and ends with the command that reproduces it.`}
      >
        <Report study={lastReport.value} title="The report" />
      </Chapter>
    </div>
  );
}

function ModelChapter({ data }: { data: Dataset }) {
  if (training.state.value.status === 'idle') return null;
  const model = training.value;
  const adopt = (view: 'live' | 'replay') => {
    void adoptModel(model);
    if (view === 'replay') void openFiles(Promise.resolve(data.given), data.mapping);
    location.hash = view;
  };
  return (
    <Chapter
      title="The model"
      intro="It is fitted afresh on every session with a known person, so the report measures the method and not this file. It can recognise those people: share it only as they have agreed."
    >
      {training.busy && <Busy>Fitting the model…</Busy>}
      <Failure job={training} title="The model could not be fitted." />
      {model && (
        <div class="row">
          <button type="button" class="button primary" onClick={() => download('model.cpm', model)}>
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
