import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { HowToRead } from '../files/how-to-read';
import { ownModel, people } from '../live/recogniser';
import { result } from '../live/round';
import { Button, Field, Segments, Select } from '../parts/controls';
import { FileButton } from '../parts/files';
import { useJob } from '../parts/job';
import { Busy, Failure } from '../parts/notice';
import type { Entry, Recording } from './recording';
import {
  addFiles,
  chooseSource,
  chosenId,
  discoverSources,
  dropped,
  entries,
  hasRealRecordings,
  openFiles,
  type Source,
  source,
} from './sources';

const NOTES: Record<Source, string> = {
  recordings: 'These are volunteers of the SapiMouse study, each of whom was recorded twice.',
  simulated: 'These people are made up. They show how it works, and not how well.',
  round: 'This is the round that you just played. It is kept only until the page closes.',
  files: 'Your files are read in your browser, and sent nowhere.',
};

function chosenEntry(): Entry | undefined {
  return entries.value?.find(({ id }) => id === chosenId.value) ?? entries.value?.[0];
}

export function Picker() {
  const current = source.value;
  const undecided = current === null;
  useEffect(() => void discoverSources(), [undecided]);
  const sources: [Source | null, string][] = [
    ['simulated', 'Simulated'],
    ['files', 'Your files'],
  ];
  if (hasRealRecordings.value) sources.unshift(['recordings', 'Real people']);
  if (result.value?.events.length) sources.push(['round', 'Your round']);
  const list = entries.value ?? [];
  const entry = chosenEntry();
  const options = list.map(
    ({ id, label, trainedOn }) => [id, trainedOn ? `${label}, used in training` : label] as const,
  );
  const choose = (id: string | undefined) => {
    chosenId.value = id ?? null;
  };
  return (
    <>
      <div class="split picker">
        <div class="row picker">
          <Segments
            label="Source"
            options={sources}
            value={current}
            onChange={(to) => to && chooseSource(to)}
          />
          {entry && list.length > 1 && (
            <>
              <Field label="Recording">
                <Select value={entry.id} options={options} onChange={choose} />
              </Field>
              <Button onClick={() => choose(list[list.indexOf(entry) + 1]?.id)}>Next</Button>
            </>
          )}
          {current === 'files' && entry && <FileButton onFiles={openFiles}>Other files</FileButton>}
        </div>
        <p class="small">
          {NOTES[current ?? 'files']} {fairness(current, entry)}
        </p>
      </div>
      {current === 'files' && dropped.dataset.value && (
        <HowToRead opened={dropped} onAdded={addFiles} folded />
      )}
    </>
  );
}

function fairness(current: Source | null, entry: Entry | undefined): string {
  if (ownModel.value) return 'A recording that your model learned from is no fair test.';
  if (entry?.trainedOn === undefined) return '';
  return entry.trainedOn
    ? 'The model learned from this recording, so it is no fair test.'
    : `${current === 'simulated' ? 'Their own' : 'The'} model has never seen this recording.`;
}

export function Waiting() {
  return (
    <div class="split">
      <div class="plate">
        <Busy>Reading the recording…</Busy>
      </div>
    </div>
  );
}

/** Loads the chosen recording, and stands in for it while there is none. */
export function ChosenRecording({
  children,
}: {
  children: (recording: Recording) => ComponentChildren;
}) {
  const entry = chosenEntry();
  const job = useJob(
    async () => entry?.load(),
    [entry, ownModel.value, JSON.stringify(people.value)],
  );
  if (job.value) return <>{children(job.value)}</>;
  const failed = [entries, job].some(({ state }) => state.value.status === 'failed');
  const isOwn = source.value === 'files';
  // The screen for reading them has the floor.
  if (isOwn && dropped.shown.value?.refusal) return null;
  const needsFiles = isOwn && !entries.busy && !dropped.reading.busy && !entry;
  if (!failed && !needsFiles) return <Waiting />;
  return (
    <div class="stack">
      <Failure job={entries} title="That could not be read." />
      <Failure job={job} title="The recording could not be read." />
      {needsFiles && (
        <div class="drop-zone card stack">
          <h2>Drop a recording here</h2>
          <p class="small">
            It can be a CSV saved from the game, any other table of mouse positions, or a model from
            the Lab.
          </p>
          <FileButton onFiles={openFiles}>Choose files</FileButton>
        </div>
      )}
    </div>
  );
}
