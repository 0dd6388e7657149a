import { useRef, useState } from 'preact/hooks';
import { attempt } from '../../package/attempt';
import { Button, Check, Field, Form } from '../parts/controls';
import { newCodes } from './code';
import { Codes } from './codes';
import { linkTo, SECONDS, type Study, TASKS, type Task } from './link';

const ALL_TASKS = Object.keys(TASKS) as Task[];
const MOST_PEOPLE = 500;

type Draft = Study & { codes: string[]; people: number };

/** The set-up so far. The tab's history holds it through a reload or a visit to another page. */
function useDraft(): [Draft, (some: Partial<Draft>) => void] {
  const [draft, setDraft] = useState<Draft>(() => {
    const empty = { name: '', consent: '', tasks: ALL_TASKS, seconds: SECONDS.usual };
    const first = history.state?.draft ?? { ...empty, codes: newCodes(MOST_PEOPLE), people: 10 };
    return noted(first);
  });
  return [draft, (some) => setDraft(noted({ ...draft, ...some }))];
}

function noted(draft: Draft): Draft {
  // Safari refuses changes to the history that follow each other too fast.
  attempt(() => history.replaceState({ draft }, ''));
  return draft;
}

function linkOf({ tasks, seconds, ...draft }: Draft): string | null {
  const [name, consent] = [draft.name.trim(), draft.consent.trim()];
  const isWhole = name && consent && tasks.length > 0;
  if (!isWhole || !(seconds >= SECONDS.least && seconds <= SECONDS.most)) return null;
  return new URL(linkTo({ name, consent, tasks, seconds }), location.href).href;
}

/** Where a researcher makes the link. */
export function Setup() {
  const [draft, change] = useDraft();
  const link = linkOf(draft);
  const toggle = (one: Task) =>
    change({ tasks: ALL_TASKS.filter((task) => draft.tasks.includes(task) !== (task === one)) });
  return (
    <>
      <div class="stack">
        <h1 tabIndex={-1}>Set up a study.</h1>
        <p class="lede">
          Is somebody who was seen on one site recognised on another? Send people a link and a code.
          Each does tasks that look like different sites, and hands you one zip for{' '}
          <a href="../#lab" target="_blank" rel="noopener">
            the Lab
          </a>
          .
        </p>
      </div>
      <Form class="stack loose">
        <Field label="Name of the study">
          <input
            required
            maxLength={120}
            autocomplete="off"
            value={draft.name}
            onInput={({ currentTarget }) => change({ name: currentTarget.value })}
          />
        </Field>
        <Field label="Consent text">
          <textarea
            required
            rows={6}
            placeholder="Who you are, what the recordings are for, how long you keep them, and how to withdraw."
            value={draft.consent}
            onInput={({ currentTarget }) => change({ consent: currentTarget.value })}
          />
        </Field>
        <fieldset>
          <legend class="label">Tasks</legend>
          <div class="row spaced">
            {ALL_TASKS.map((task) => (
              <Check
                key={task}
                label={TASKS[task]}
                value={draft.tasks.includes(task)}
                onChange={() => toggle(task)}
              />
            ))}
          </div>
        </fieldset>
        <Field label={`Seconds of movement in each task, from ${SECONDS.least} to ${SECONDS.most}`}>
          <input
            type="number"
            required
            min={SECONDS.least}
            max={SECONDS.most}
            defaultValue={draft.seconds || ''}
            onInput={({ currentTarget }) => change({ seconds: currentTarget.valueAsNumber })}
          />
        </Field>
      </Form>
      <Link key={link} link={link} />
      <Codes
        link={link}
        all={draft.codes}
        count={draft.people}
        onCount={(people) => change({ people })}
      />
    </>
  );
}

function Link({ link }: { link: string | null }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState('');
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied.');
    } catch {
      field.current?.focus();
      setOutcome('The browser would not copy it. It is selected, for you to copy.');
    }
  };
  return (
    <div class="panel stack">
      <Field label="The link for participants">
        <input
          ref={field}
          readOnly
          value={link ?? ''}
          placeholder="It appears once every field is filled in."
          onFocus={(event) => event.currentTarget.select()}
        />
      </Field>
      {link && (
        <div class="row">
          <Button look="primary" onClick={() => copy(link)}>
            Copy the link
          </Button>
          <a class="button" href={link} target="_blank" rel="noopener">
            Try it in a new tab
          </a>
          <span role="status">{outcome}</span>
        </div>
      )}
    </div>
  );
}
