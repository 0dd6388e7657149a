import { useState } from 'preact/hooks';
import { unpack } from '../../package/packing';
import { FileButton } from '../parts/files';
import { amount, counted } from '../parts/format';
import { Failure } from '../parts/notice';
import { frameOf, Trail } from '../parts/trail';
import type { Look, NamedFile } from '../worker/protocol';
import { FirstRows, Meanings } from './first-rows';
import type { OpenedFiles } from './opened';
import { Refused } from './refused';
import { RareSettings } from './settings';

interface Props {
  opened: OpenedFiles;
  /** Takes files that are to join the open ones. */
  onAdded: (files: Promise<NamedFile[]>) => void;
  /** Whether it stays folded until something has to be asked. */
  folded?: boolean;
}

/** The one screen for reading data: the table, its columns' roles, and what comes of them. */
export function HowToRead({ opened, onAdded, folded }: Props) {
  // It opens by itself where it is needed, and only the visitor closes it.
  const [isOpen, setIsOpen] = useState(!folded);
  const failure = <Failure job={opened.reading} title="That could not be read." />;
  if (!opened.shown.value) return failure;
  const { refusal, look } = opened.shown.value;
  const table = look.table && { opened, table: look.table, questions: refusal?.questions ?? [] };
  return (
    <>
      {failure}
      <details
        data-panel="reading"
        open={isOpen || refusal !== undefined}
        onToggle={(event) => setIsOpen(event.currentTarget.open)}
      >
        <summary>How to read it</summary>
        <div class="stack reading" aria-busy={opened.reading.busy}>
          {table && (
            <div class="stack">
              <p class="small">
                The first rows of <code>{look.file}</code>. Change a column’s role above it.
              </p>
              <FirstRows {...table} />
            </div>
          )}
          <div class="split">
            <div class="stack reading">
              {refusal && <Refused opened={opened} refusal={refusal} />}
              {table && <Meanings {...table} />}
              <div>
                <RareSettings opened={opened} />
                <Files opened={opened} onAdded={onAdded} />
              </div>
            </div>
            <Result result={look.result} isProvisional={refusal !== undefined} />
          </div>
        </div>
      </details>
    </>
  );
}

function Result({ result, isProvisional }: Pick<Look, 'result'> & { isProvisional: boolean }) {
  const events = result ? unpack(result.trail) : [];
  return (
    <div class="stack" data-panel="result">
      <div class="plate">
        {result ? (
          <Trail events={events} frame={frameOf(events)} label="The start of the first session" />
        ) : (
          <p class="small">The movement shows here once it can be read.</p>
        )}
      </div>
      {result && (
        <dl class="readouts counts">
          {Object.entries(result.counts).map(([label, count]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{amount(count)}</dd>
            </div>
          ))}
        </dl>
      )}
      {result && isProvisional && (
        <p class="small">So far, with the columns in question left unread.</p>
      )}
      {result?.counts.Clicks === 0 && !isProvisional && (
        <p class="small">
          No clicks were found, and people are harder to recognise without them. If a column says
          what happened, give it the role “Kind of event”.
        </p>
      )}
    </div>
  );
}

const PAGE = 50;
const FEW_FILES = 5;

function Files({ opened, onAdded }: Pick<Props, 'opened' | 'onAdded'>) {
  const { files } = opened;
  const [count, setCount] = useState(PAGE);
  const [isOpen, setIsOpen] = useState(files.length <= FEW_FILES);
  return (
    <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{counted(files.length, 'open file')}</summary>
      <div class="stack">
        <ul class="scrolls open-files">
          {files.slice(0, count).map((file) => (
            <li key={file.path}>
              <code>{file.path}</code>
              <button
                type="button"
                class="link"
                aria-label={`Remove ${file.path}`}
                onClick={() => opened.remove(file)}
              >
                Remove
              </button>
            </li>
          ))}
        </ul>
        <div class="row">
          <FileButton onFiles={onAdded}>Add files</FileButton>
          <FileButton onFiles={onAdded} folder>
            Add a folder
          </FileButton>
          {count < files.length && (
            <button type="button" class="link" onClick={() => setCount(count + PAGE)}>
              List more
            </button>
          )}
        </div>
      </div>
    </details>
  );
}
