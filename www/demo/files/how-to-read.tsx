import { useState } from 'preact/hooks';
import { unpack } from '../../package/packing';
import { Button } from '../parts/controls';
import { FileButton } from '../parts/files';
import { counted } from '../parts/format';
import { Figures, Fold, usePages } from '../parts/layout';
import { Failure } from '../parts/notice';
import { frameOf, Trail } from '../parts/trail';
import type { Look, NamedFile } from '../worker/protocol';
import { FIELDS } from './answers';
import { FirstRows, Meanings } from './first-rows';
import type { OpenedFiles } from './opened';
import { Refused } from './refused';
import { Settings } from './settings';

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
      <Fold
        title="How to read it"
        data-panel="reading"
        open={isOpen || refusal !== undefined}
        onToggle={(event) => setIsOpen(event.currentTarget.open)}
      >
        <div class="stack reading" aria-busy={opened.reading.busy}>
          {table && (
            <p class="small">
              The first rows of <code>{look.file}</code>. Change a column’s role above it.
            </p>
          )}
          {table && <FirstRows {...table} />}
          <div class="split">
            <div class="stack">
              {refusal && <Refused opened={opened} refusal={refusal} />}
              {table?.table.columns.map((it) => (
                <Meanings key={it.name} {...table} {...it} />
              ))}
              <div>
                <Fold title="More options: units, folders and names">
                  <Settings opened={opened} options={Object.keys(FIELDS)} />
                </Fold>
                <Files opened={opened} onAdded={onAdded} />
              </div>
            </div>
            <Result result={look.result} isProvisional={refusal !== undefined} />
          </div>
        </div>
      </Fold>
    </>
  );
}

function Result({ result, isProvisional }: Pick<Look, 'result'> & { isProvisional: boolean }) {
  const events = result ? unpack(result.trail) : [];
  return (
    <div class="stack counts" data-panel="result">
      <div class="plate">
        {result ? (
          <Trail events={events} frame={frameOf(events)} label="The start of the first session" />
        ) : (
          <p class="small">The movement shows here once it can be read.</p>
        )}
      </div>
      {result && <Figures of={result.counts} />}
      {result && isProvisional && (
        <p class="small">So far, with the columns in question left unread.</p>
      )}
      {result?.counts.Clicks === '0' && !isProvisional && (
        <p class="small">
          No clicks were found, and people are harder to recognise without them. If a column says
          what happened, give it the role “Kind of event”.
        </p>
      )}
    </div>
  );
}

const FEW_FILES = 5;

function Files({ opened, onAdded }: Pick<Props, 'opened' | 'onAdded'>) {
  const { files } = opened;
  const [shown, more] = usePages(files, 'List more');
  const [open] = useState(files.length <= FEW_FILES);
  return (
    <Fold title={counted(files.length, 'open file')} open={open}>
      <ul class="scrolls open-files">
        {shown.map((file) => (
          <li key={file.path}>
            <code>{file.path}</code>
            <Button
              look="link"
              aria-label={`Remove ${file.path}`}
              onClick={() => opened.remove(file)}
            >
              Remove
            </Button>
          </li>
        ))}
      </ul>
      <div class="row">
        <FileButton onFiles={onAdded}>Add files</FileButton>
        <FileButton onFiles={onAdded} folder>
          Add a folder
        </FileButton>
        {more}
      </div>
    </Fold>
  );
}
