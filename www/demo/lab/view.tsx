import { useEffect } from 'preact/hooks';
import { HowToRead } from '../files/how-to-read';
import { Button } from '../parts/controls';
import { FileButton } from '../parts/files';
import { Point, showFromTop, ViewHead } from '../parts/layout';
import { Busy, Problem } from '../parts/notice';
import { replayDataset } from '../replay/sources';
import type { Dataset } from '../worker/dataset';
import { InspectionChapter } from './inspection';
import { StudyResults } from './results';
import { opened, openInLab, wasInterrupted } from './state';
import { StudyForm } from './study';

export function LabView() {
  const data = opened.dataset.value;
  const { inspection } = opened;
  return (
    <div class="view stack loose">
      <ViewHead title="Bring your own mouse data.">
        Get a whole study of who can be recognised, without writing code. The data never leaves this
        page.
      </ViewHead>
      {data ? <OpenData data={data} /> : <Invitation />}
      {wasInterrupted.value && <Interruption />}
      {data && <HowToRead opened={opened} onAdded={openInLab} />}
      {data && inspection && (
        <>
          <InspectionChapter inspection={inspection} />
          <StudyForm data={data} inspection={inspection} />
        </>
      )}
      <StudyResults />
    </div>
  );
}

function Interruption() {
  // Files can be dropped anywhere, so the visitor may be far down the page.
  useEffect(showFromTop, []);
  return (
    <Problem title="The study was stopped, because its data changed.">
      Run it again once the data is as you want it.
    </Problem>
  );
}

function OpenData({ data }: { data: Dataset }) {
  const { busy } = opened.reading;
  const replay = () => {
    void replayDataset(data);
    location.hash = 'replay';
  };
  return (
    <div class="row opened">
      <code>{data.name}</code>
      {busy && <Busy>Reading…</Busy>}
      <div class="row">
        {opened.inspection && <Button onClick={replay}>Watch it in Replay</Button>}
        <Button onClick={() => opened.close()}>{busy ? 'Cancel' : 'Use other data'}</Button>
      </div>
    </div>
  );
}

function Invitation() {
  return (
    <>
      <div class="drop-zone card stack">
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
          It reads recordings from this site, the SapiMouse, Balabit and AdSERP datasets, and what
          rrweb, PostHog, jsPsych, PsychoPy and mousetrap save.
        </Point>
        <Point title="Any other table">
          A CSV, JSON or Parquet file needs a time, an x and a y for each event. If it cannot tell
          which column is which, it asks.
        </Point>
        <Point title="Saying who is who">
          Give each person a folder, as in <code>ada/monday.csv</code>, or name them in a column. To
          collect data, <a href="study/">set up a study</a>.
        </Point>
      </div>
    </>
  );
}
