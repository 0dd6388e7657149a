import { useState } from 'preact/hooks';
import { FileButton } from '../parts/files';
import { Point, ViewHead } from '../parts/layout';
import { Busy, Failure, Message, Problem } from '../parts/notice';
import { InspectionChapter } from './inspection';
import { MappingForm } from './mapping';
import { StudyResults } from './results';
import { OwnScores } from './scores';
import { answers, clearLab, dataset, openInLab, reading } from './state';
import { StudyForm } from './study';

export function LabView() {
  const data = dataset.value;
  const outcome = reading.value;
  const inspection = outcome && !('refusal' in outcome) ? outcome : undefined;
  return (
    <div class="view stack">
      <ViewHead title="Bring your own mouse data.">
        Get a whole study of who can be recognised, without writing code. The data never leaves this
        page.
      </ViewHead>
      {!data && !reading.busy && <Invitation />}
      {data && (
        <div class="row opened">
          <code>{data.name === 'DATA' ? `${data.given.length} files` : data.name}</code>
          {reading.busy && <Busy>Reading…</Busy>}
          <button type="button" class="button" onClick={clearLab}>
            {reading.busy ? 'Cancel' : 'Use other data'}
          </button>
        </div>
      )}
      <Failure job={reading} title="That could not be read." />
      {outcome && 'refusal' in outcome && (
        <Problem title="That could not be read.">
          <Message text={outcome.refusal} />
        </Problem>
      )}
      {data && <HowToRead needed={outcome !== undefined && !inspection?.users} />}
      {data && inspection && (
        <>
          <InspectionChapter inspection={inspection} />
          <StudyForm data={data} inspection={inspection} />
        </>
      )}
      <StudyResults />
      <OwnScores />
    </div>
  );
}

/** The column form. It opens by itself where it is needed, and only the visitor closes it. */
function HowToRead({ needed }: { needed: boolean }) {
  const [open, setOpen] = useState(Object.keys(answers.value).length > 0);
  return (
    <details open={open || needed} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Say how to read it: columns, units and folders</summary>
      <MappingForm />
    </details>
  );
}

function Invitation() {
  return (
    <>
      <div class="drop-zone">
        <h2>Drop files, a folder or a zip</h2>
        <div class="row">
          <FileButton onFiles={openInLab}>Choose files</FileButton>
          <FileButton onFiles={openInLab} folder>
            Choose a folder
          </FileButton>
        </div>
      </div>
      <div class="columns">
        <Point title="Formats it knows">
          The paper’s Parquet or CSV, SapiMouse, Balabit, AdSERP, rrweb, mousetrap, and recordings
          saved from the game.
        </Point>
        <Point title="Any other table">
          It needs a time, an x and a y for each event. If it cannot tell which column is which, it
          asks.
        </Point>
        <Point title="Saying who is who">
          Give each person a folder, as in <code>ada/monday.csv</code>, or name them in a column. To
          collect data, <a href="study/">set up a study</a>.
        </Point>
      </div>
    </>
  );
}
