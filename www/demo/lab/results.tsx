import { adoptModel } from '../live/model';
import { Button } from '../parts/controls';
import { download } from '../parts/download';
import { Chapter } from '../parts/layout';
import { Busy, Failure } from '../parts/notice';
import { replayDataset } from '../replay/sources';
import type { Dataset } from '../worker/dataset';
import type { Study } from '../worker/protocol';
import { measuresModel } from './protocols';
import { copied, makeModel, opened, report, study, training } from './state';

export function StudyResults() {
  if (!report.value) return null;
  const { options, data } = report.value;
  const stale =
    data === opened.dataset.value
      ? ''
      : ' The data has changed since, and the report stays until you run another study.';
  return (
    <div id="results" class="stack loose">
      {!measuresModel(options) && <ModelChapter data={data} />}
      <Chapter
        title="The report"
        intro={`This is the command line’s ${options.protocol} protocol with seed ${options.seed}.${stale} It is one self-contained file, and ends with the command that reproduces it.`}
      >
        <Report finished={report.value} />
      </Chapter>
    </div>
  );
}

/** A study's files, and its report in a frame that runs no script and is as tall as its contents. */
function Report({ finished }: { finished: Study }) {
  const fit = (frame: HTMLIFrameElement) => {
    const root = frame.contentDocument?.documentElement;
    if (!root) return;
    new ResizeObserver(() => {
      frame.style.height = `${root.offsetHeight + 1}px`;
    }).observe(root);
  };
  const save = () => {
    download('report.html', finished.report);
    copied.value = { ...copied.value, report: finished };
  };
  return (
    <>
      <div class="row">
        <Button onClick={save}>Download the report</Button>
        <Button onClick={() => download('results.json', finished.summary)}>
          Download its numbers as JSON
        </Button>
      </div>
      <iframe
        class="report card"
        title="The report"
        sandbox="allow-same-origin"
        srcdoc={finished.report}
        onLoad={(event) => fit(event.currentTarget)}
      />
    </>
  );
}

function ModelChapter({ data }: { data: Dataset }) {
  const model = training.value;
  const save = () => {
    if (!model) return;
    download('model.cpm', model);
    copied.value = { ...copied.value, model };
  };
  const adopt = (view: 'live' | 'replay') => {
    void adoptModel(model);
    if (view === 'replay') void replayDataset(data);
    location.hash = view;
  };
  return (
    <Chapter
      title="The model"
      intro="It is trained as in the report but on all of your sessions, so none is left to test this very file. It can recognise your people: share it only as they have agreed."
    >
      {training.busy && <Busy>Making the model…</Busy>}
      <Failure job={training} title="The model could not be made." />
      {training.state.value.status === 'idle' && (
        <div class="row">
          <Button disabled={study.busy} onClick={makeModel}>
            Make the model
          </Button>
        </div>
      )}
      {model && (
        <div class="row">
          <Button look="primary" onClick={save}>
            Download the model
          </Button>
          <Button onClick={() => adopt('live')}>Use it in Live</Button>
          <Button onClick={() => adopt('replay')}>Use it in Replay</Button>
        </div>
      )}
    </Chapter>
  );
}
