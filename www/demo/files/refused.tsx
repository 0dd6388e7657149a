import { Button } from '../parts/controls';
import { useAction } from '../parts/job';
import { Failure, Message, Problem } from '../parts/notice';
import type { NamedFile, Refusal } from '../worker/protocol';
import { isZip, withPersonRenamed } from './adding';
import type { OpenedFiles } from './opened';
import { Questions } from './questions';

/** What is wrong with some files, and the ways to put it right. */
export function Refused({ opened, refusal }: { opened: OpenedFiles; refusal: Refusal }) {
  const clash = clashOf(refusal, opened);
  if (clash) return <CodeClash opened={opened} {...clash} />;
  const culprits =
    opened.files.length > 1 ? (opened.dataset.value?.holding(refusal.files) ?? []) : [];
  return (
    <div class="stack">
      {refusal.questions.length > 0 ? (
        <Questions opened={opened} refusal={refusal} />
      ) : (
        <Problem title="That could not be read.">
          <Message text={refusal.refusal} />
        </Problem>
      )}
      {culprits.length > 0 && (
        <div class="row">
          <LeaveOut opened={opened} files={culprits} />
        </div>
      )}
    </div>
  );
}

function LeaveOut({ opened, files }: { opened: OpenedFiles; files: NamedFile[] }) {
  return files.map((file) => (
    <Button key={file.path} onClick={() => opened.remove(file)}>
      Leave out {file.path}
    </Button>
  ));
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
        <Button onClick={() => run(keepBoth)}>Keep both, as two people</Button>
      </div>
      <Failure job={renaming} title="The zip could not be changed." />
    </div>
  );
}
