import { useState } from 'preact/hooks';
import { Codes } from './codes';
import { fragmentOf, SECONDS, TASKS, type Task } from './link';

const ALL_TASKS = Object.keys(TASKS) as Task[];

function linkOf(form: HTMLFormElement): string | null {
  const fields = new FormData(form);
  const text = (name: string) => String(fields.get(name)).trim();
  const study = {
    name: text('name'),
    consent: text('consent'),
    tasks: fields.getAll('task') as Task[],
    seconds: Number(text('seconds')),
  };
  const whole = form.checkValidity() && study.name && study.consent && study.tasks.length > 0;
  return whole ? new URL(`#${fragmentOf(study)}`, location.href).href : null;
}

/** Where a researcher makes the link. */
export function Setup() {
  const [link, setLink] = useState<string | null>(null);
  return (
    <>
      <div class="stack">
        <h1 tabIndex={-1}>Set up a study.</h1>
        <p class="lede">
          Is somebody who was seen on one site recognised on another? Send people a link and a code.
          Each does tasks that look like different sites, and hands you one zip for{' '}
          <a href="../#lab">the Lab</a>.
        </p>
      </div>
      <form
        class="stack sidebar"
        onInput={(event) => setLink(linkOf(event.currentTarget))}
        onSubmit={(event) => event.preventDefault()}
      >
        <label class="field">
          <span class="label">Name of the study</span>
          <input name="name" required maxLength={120} autocomplete="off" />
        </label>
        <label class="field">
          <span class="label">Consent text</span>
          <textarea
            name="consent"
            required
            rows={6}
            placeholder="Who you are, what the recordings are for, how long you keep them, and how to withdraw."
          />
        </label>
        <fieldset>
          <legend class="label">Tasks</legend>
          <div class="row spaced">
            {ALL_TASKS.map((task) => (
              <label key={task} class="check">
                <input type="checkbox" name="task" value={task} defaultChecked /> {TASKS[task]}
              </label>
            ))}
          </div>
        </fieldset>
        <label class="field">
          <span class="label">
            Seconds of movement in each task, from {SECONDS.least} to {SECONDS.most}
          </span>
          <input
            name="seconds"
            type="number"
            required
            min={SECONDS.least}
            max={SECONDS.most}
            defaultValue={SECONDS.usual}
          />
        </label>
      </form>
      <div class="panel stack">
        <label class="field">
          <span class="label">The link for participants</span>
          <input
            readOnly
            value={link ?? ''}
            placeholder="It appears once every field is filled in."
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        {link && (
          <p>
            <a class="button" href={link} target="_blank" rel="noopener">
              Try it in a new tab
            </a>
          </p>
        )}
      </div>
      <Codes link={link} />
    </>
  );
}
