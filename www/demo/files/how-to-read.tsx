import { useState } from 'preact/hooks';
import { useAction } from '../parts/job';
import { Failure, Message, Problem } from '../parts/notice';
import type { Inspection, NamedFile, Refusal } from '../worker/protocol';
import { isZip, withPersonRenamed } from './adding';
import { NO_COLUMN } from './answers';
import { MappingForm } from './mapping';
import type { OpenedFiles } from './opened';

interface Props {
  opened: OpenedFiles;
  /** Whether the form should open although the files could be read. */
  lacksSomething?: boolean;
}

/** What is wrong with some files, and the ways to put it right. */
export function HowToRead({ opened, lacksSomething }: Props) {
  const { refusal, inspection } = opened;
  // It opens by itself where it is needed, and only the visitor closes it.
  const [isOpen, setIsOpen] = useState(false);
  const clash = refusal && clashOf(refusal, opened);
  return (
    <>
      <Failure job={opened.reading} title="That could not be read." />
      {clash && <CodeClash opened={opened} {...clash} />}
      {refusal && !clash && <Refused opened={opened} refusal={refusal} />}
      {inspection && <MissingClicks opened={opened} inspection={inspection} />}
      <details
        open={isOpen || lacksSomething || (refusal && !clash)}
        onToggle={(event) => setIsOpen(event.currentTarget.open)}
      >
        <summary>Say how to read it: columns, units and folders</summary>
        <MappingForm opened={opened} />
      </details>
    </>
  );
}

function Refused({ opened, refusal }: { opened: OpenedFiles; refusal: Refusal }) {
  const culprits =
    opened.files.length > 1 ? (opened.dataset.value?.holding(refusal.files) ?? []) : [];
  return (
    <div class="stack">
      <Problem title="That could not be read.">
        <Message text={refusal.refusal} />
      </Problem>
      {culprits.length > 0 && (
        <div class="row">
          <LeaveOut opened={opened} files={culprits} />
        </div>
      )}
    </div>
  );
}

function LeaveOut({ opened, files }: { opened: OpenedFiles; files: NamedFile[] }) {
  return (
    <>
      {files.map((file) => (
        <button
          key={file.path}
          type="button"
          class="button"
          onClick={() => opened.read(opened.files.filter((other) => other !== file))}
        >
          Leave out {file.path}
        </button>
      ))}
    </>
  );
}

interface Clash {
  code: string;
  first: NamedFile;
  second: NamedFile;
}

/** Two zips with the same folder in them, as the study page saves for two people with one code. */
function clashOf({ files }: Refusal, opened: OpenedFiles): Clash | undefined {
  const [first, second] = opened.dataset.value?.holding(files) ?? [];
  const [code, other] = files.map((file) => file.split('/').at(-2));
  if (first && second && isZip(first.path) && isZip(second.path) && code && code === other)
    return { code, first, second };
}

function CodeClash({ opened, code, first, second }: Clash & { opened: OpenedFiles }) {
  const [renaming, run] = useAction();
  const keepBoth = async () => {
    const renamed = await withPersonRenamed(second, code);
    await opened.read(opened.files.map((file) => (file === second ? renamed : file)));
  };
  return (
    <div class="stack">
      <Problem title={`Two zips have the participant code ${code}.`}>
        They are <code>{first.path}</code> and <code>{second.path}</code>. If one person saved
        twice, leave out the earlier file. If two people used the same code, keep both. The person
        in <code>{second.path}</code> is then called {code}-2.
      </Problem>
      <div class="row">
        <LeaveOut opened={opened} files={[first, second]} />
        <button type="button" class="button" onClick={() => run(keepBoth)}>
          Keep both, as two people
        </button>
      </div>
      <Failure job={renaming} title="The zip could not be changed." />
    </div>
  );
}

const MOST_OFFERED = 12;

/** Clicks that sit in a column of unknown codes would else be read as moves, without a word. */
function MissingClicks({ opened, inspection }: { opened: OpenedFiles; inspection: Inspection }) {
  const unread = inspection.readings
    .filter(({ columns }) => !columns.some(([, role]) => role === 'event'))
    .flatMap(({ ignored }) => ignored);
  if (inspection.kinds.presses > 0 || unread.length === 0 || opened.answers.value.event)
    return null;
  const choose = (event: string) => {
    opened.answers.value = { ...opened.answers.value, event };
    void opened.read();
  };
  return (
    <div class="notice stack" data-panel="no-clicks">
      <p>
        <strong>No clicks were found.</strong> Every row was read as a move, and people are harder
        to recognise without their clicks. Does one of the ignored columns say what happened?
      </p>
      <div class="row">
        {[...new Set(unread)].slice(0, MOST_OFFERED).map((column) => (
          <button key={column} type="button" class="button" onClick={() => choose(column)}>
            Yes, “{column}”
          </button>
        ))}
        <button type="button" class="button" onClick={() => choose(NO_COLUMN)}>
          No
        </button>
      </div>
    </div>
  );
}
