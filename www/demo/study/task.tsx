import type { Cursorprint } from 'cursorprint';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Game } from '../game/game';
import { FormSite } from '../sites/form';
import { ReadingSite } from '../sites/reading';
import { Stage } from '../stage/stage';
import { TASKS, type Task } from './link';
import type { Participation } from './participation';

interface Props {
  cursorprint: Cursorprint;
  participation: Participation;
  task: Task;
  onClosed: () => void;
}

/** One go at a task, which is kept as it happens. */
export function TaskStage({ cursorprint, participation, task, onClosed }: Props) {
  const keep = useMemo(() => {
    const go = Date.now();
    const taken = { events: 0, seconds: 0 };
    return () => {
      const events = cursorprint.recording(taken.events);
      if (events.length === 0) return;
      const { seconds } = cursorprint.progress();
      // After minutes of rest the recogniser counts from nought again, though the events stay.
      participation.add({ task, go, events, seconds: Math.max(seconds - taken.seconds, 0) });
      taken.events += events.length;
      taken.seconds = seconds;
    };
  }, [cursorprint, participation, task]);

  useLayoutEffect(() => {
    const watching = new AbortController();
    cursorprint.addEventListener('progress', keep, watching);
    // The last event that a page can count on, also before a reload.
    document.addEventListener('visibilitychange', keep, watching);
    return () => {
      watching.abort();
      cursorprint.reset();
    };
  }, [cursorprint, keep]);

  return (
    <Stage
      cursorprint={cursorprint}
      title={TASKS[task]}
      share={() => participation.share(task)}
      leave="Pause"
      onStopped={async () => keep()}
      onClosed={onClosed}
    >
      {task === 'game' && <Game cursorprint={cursorprint} />}
      {task === 'reading' && <ReadingSite />}
      {task === 'form' && <FormSite />}
    </Stage>
  );
}
