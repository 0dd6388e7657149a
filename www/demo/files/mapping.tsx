import type { Signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { type Answers, MEANINGS, MEANINGS_TITLE, NO_COLUMN, SETTINGS } from './answers';
import type { OpenedFiles } from './opened';
import { ROLES } from './roles';

type Choice = [value: string, label: string];

const NEEDED_ROLES = ['time', 'x', 'y'];

/** The page's form of the command line's options for reading data. */
export function MappingForm({ opened }: { opened: OpenedFiles }) {
  const { answers, columns, refusal } = opened;
  const names = (columns.value ?? []).filter(Boolean).map((name): Choice => [name, name]);
  const [showsMeanings, setShowsMeanings] = useState(false);
  return (
    <form
      class="stack sidebar"
      onSubmit={(event) => {
        event.preventDefault();
        void opened.read();
      }}
    >
      <p class="small">
        Fill in only what it could not work out by itself. A label is something that sets a person’s
        sessions apart, such as a task or a day.
      </p>
      <div class="fields">
        {names.length > 0 &&
          Object.entries(ROLES).map(([role, label]) => (
            <Field
              key={role}
              answers={answers}
              name={role}
              label={`${label} column`}
              choices={
                NEEDED_ROLES.includes(role) ? names : [...names, [NO_COLUMN, 'There is none']]
              }
            />
          ))}
        <Field answers={answers} name="header" label="Column names" example="time, x, y" />
        <Field answers={answers} name="label" label="Label columns" example="trial, block" />
        {Object.entries(SETTINGS).map(([name, { label, choices, example }]) => (
          <Field
            key={name}
            answers={answers}
            name={name}
            label={label}
            choices={choices && Object.entries(choices)}
            example={example}
          />
        ))}
      </div>
      <details
        open={showsMeanings || refusal?.refusal.includes(MEANINGS_TITLE)}
        onToggle={(event) => setShowsMeanings(event.currentTarget.open)}
      >
        <summary>{MEANINGS_TITLE}</summary>
        <div class="stack">
          <p class="small">
            Write each word or number of your event column under what it means, with commas between
            several.
          </p>
          <div class="fields">
            {Object.entries(MEANINGS).map(([meaning, label]) => (
              <Field key={meaning} answers={answers} name={meaning} label={label} />
            ))}
          </div>
        </div>
      </details>
      <div class="row">
        <button type="submit" class="button primary">
          Read again
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  answers: Signal<Answers>;
  name: string;
  label: string;
  choices?: Choice[] | undefined;
  example?: string | undefined;
}

function Field({ answers, name, label, choices, example }: FieldProps) {
  const control = {
    name,
    value: answers.value[name] ?? '',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      answers.value = { ...answers.value, [name]: currentTarget.value };
    },
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one control or the other.
    <label class="field">
      <span class="label">{label}</span>
      {choices ? (
        <select {...control}>
          <option value="">Automatic</option>
          {choices.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input {...control} placeholder={example && `e.g. ${example}`} autocomplete="off" />
      )}
    </label>
  );
}
