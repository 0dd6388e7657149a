// A study is wholly described by its link, after the `#`, which browsers send to no server.

export const TASKS = { game: 'A game', reading: 'A page to read', form: 'A form to fill in' };
export type Task = keyof typeof TASKS;

/** Seconds of activity in each task. With fewer than the least, nobody can be enrolled from one. */
export const SECONDS = { least: 30, usual: 60, most: 600 };

export interface Study {
  name: string;
  consent: string;
  tasks: Task[];
  seconds: number;
}

/** What tells one study from another. Databases are named after it, so it can never change. */
export function fragmentOf({ name, consent, tasks, seconds }: Study): string {
  return String(new URLSearchParams({ name, seconds: `${seconds}`, consent, tasks: tasks.join() }));
}

/** The tasks come last and their count first, so a link that a mail program has cut short is refused. */
export const linkTo = (study: Study) => `#count=${study.tasks.length}&${fragmentOf(study)}`;

/** The study that a link's fragment describes. Throws with what is wrong with it. */
export function studyOf(fragment: string): Study {
  const fields = new URLSearchParams(fragment);
  const needed = (field: string) => {
    const text = fields.get(field)?.trim();
    if (!text) throw new Error(`It has no \`${field}\`. It may have been cut short.`);
    return text;
  };
  const [name, consent] = [needed('name'), needed('consent')];
  const tasks = needed('tasks')
    .split(',')
    .map((task) => task.trim());
  const count = fields.get('count') ?? tasks.length;
  if (Number(count) !== tasks.length)
    throw new Error(`It has ${tasks.length} of its ${count} tasks. It may have been cut short.`);
  const unknown = tasks.find((task) => !Object.hasOwn(TASKS, task));
  if (unknown !== undefined)
    throw new Error(`\`${unknown}\` is none of the tasks: ${Object.keys(TASKS).join(', ')}.`);
  if (new Set(tasks).size < tasks.length) throw new Error('It names a task twice.');
  const seconds = Number(fields.get('seconds') ?? SECONDS.usual);
  if (!(seconds >= SECONDS.least && seconds <= SECONDS.most))
    throw new Error(`Its \`seconds\` must be from ${SECONDS.least} to ${SECONDS.most}.`);
  return { name, consent, tasks: tasks as Task[], seconds };
}
