import { Cursorprint } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Button } from '../parts/controls';
import { download } from '../parts/download';
import { downloaded } from '../parts/downloaded';
import { useJob } from '../parts/job';
import { Bar, showFromTop } from '../parts/layout';
import { Failure, Problem } from '../parts/notice';
import { archiveOf } from './archive';
import type { Kept } from './keeping';
import { Leaving } from './leaving';
import { TASKS, type Task } from './link';
import type { Participation } from './participation';
import { TaskStage } from './task';

interface Props {
  participation: Participation;
  kept: Kept;
  onWithdraw: () => void;
}

/** The tasks in their order, and the file that comes of them. */
export function Checklist({ participation, kept, onWithdraw }: Props) {
  const { name, tasks } = participation.study;
  const recorder = useJob(() => downloaded(Cursorprint.load({ record: true, store: false })), []);
  const [open, setOpen] = useState<Task | null>(null);
  const next = participation.nextTask;
  const start = (task: Task) => {
    // So that Back pauses the task, and stays on this page.
    if (history.state !== 'task') history.pushState('task', '');
    setOpen(task);
  };
  const save = async () => {
    await participation.catchUp();
    const all = participation.kept.value;
    if (!recorder.value || !all) return;
    download(`${all.code}.zip`, archiveOf(all, recorder.value));
    participation.noteSaved();
  };
  return (
    <>
      <div class="stack">
        <h1 tabIndex={-1}>{next ? name : 'That was all. Thank you.'}</h1>
        <p class="lede">
          Your code is <strong>{kept.code}</strong>.{' '}
          {next
            ? 'Do each task with a mouse or a trackpad, until its ring is full. You can pause at any time.'
            : 'Save your recordings, and give the file to the researcher.'}
        </p>
      </div>
      <Failure job={recorder} title="The tasks cannot start until you reload the page." />
      {participation.unstored.value && (
        <Problem title="This browser is not keeping your progress.">
          Save your recordings before you close or reload the page ({participation.unstored.value}).
        </Problem>
      )}
      <ol class="checklist">
        {tasks.map((task) => {
          const share = participation.share(task);
          return (
            <li key={task} data-task={task}>
              <strong>{TASKS[task]}</strong>
              <Bar share={share} ink="hand" />
              {task === next ? (
                <Button look="primary" disabled={!recorder.value} onClick={() => start(task)}>
                  {share > 0 ? 'Go on' : 'Start'}
                </Button>
              ) : (
                <span class="small">{share < 1 ? 'To come' : 'Done'}</span>
              )}
            </li>
          );
        })}
      </ol>
      <div class="row">
        <Button
          look={next ? '' : 'primary'}
          disabled={kept.pieces.length === 0 || !recorder.value || open !== null}
          onClick={save}
        >
          {next ? 'Save what there is so far' : 'Save your recordings'}
        </Button>
      </div>
      <Leaving participation={participation} onWithdraw={onWithdraw} />
      {open && recorder.value && (
        <TaskStage
          cursorprint={recorder.value}
          participation={participation}
          task={open}
          onClosed={() => {
            setOpen(null);
            showFromTop();
          }}
        />
      )}
    </>
  );
}
