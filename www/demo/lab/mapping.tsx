import type { Mapping } from '../worker/protocol';
import { ROLES, TIME_UNITS } from './roles';
import { answers, columns, readAgain } from './state';

type Choice = [value: string, label: string];

const NEEDED_ROLES = ['time', 'x', 'y'];

/** Stands in the form for the empty name, which says that the table has no such column. */
const NO_COLUMN = '\n';

const SETTINGS: Record<string, { label: string; choices?: object; example?: string }> = {
  unit: { label: 'Unit of time', choices: TIME_UNITS },
  decimal: { label: 'Decimal mark', choices: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' } },
  units: {
    label: 'Unit of position',
    choices: {
      pixels: 'Pixels',
      height: 'Screen heights',
      share: 'From 0 to 1',
      norm: 'From −1 to 1',
    },
  },
  screen: { label: 'Screen size', example: '1920x1080' },
  layout: { label: 'Folder layout', example: '{user}/{day}/{task}' },
  sessions: { label: 'Only these sessions', example: '*3min' },
};

const MEANINGS =
  'move press release click enter leave interrupt scroll wheel menu touch pen ignore'.split(' ');

function mappingOf(form: Record<string, string>): Mapping {
  const chosen = Object.keys({ ...ROLES, ...SETTINGS }).flatMap((name) => {
    const answer = name in ROLES ? form[name] : form[name]?.trim();
    return answer ? [[name, answer === NO_COLUMN ? '' : answer]] : [];
  });
  const listed = (name: string) =>
    (form[name] ?? '').split(',').flatMap((item) => item.trim() || []);
  const words = MEANINGS.flatMap((meaning) => listed(meaning).map((word) => [word, meaning]));
  return {
    ...Object.fromEntries(chosen),
    header: listed('header'),
    labels: listed('label'),
    words: Object.fromEntries(words),
  };
}

/** The page's form of the command line's options for reading data. */
export function MappingForm() {
  const names = (columns.value ?? []).filter(Boolean).map((name): Choice => [name, name]);
  return (
    <form
      class="stack sidebar"
      onSubmit={(event) => {
        event.preventDefault();
        void readAgain(mappingOf(answers.value));
      }}
    >
      <p class="small">Fill in only what it could not work out by itself.</p>
      <div class="fields">
        {names.length > 0 &&
          Object.entries(ROLES).map(([role, label]) => (
            <Field
              key={role}
              name={role}
              label={`${label} column`}
              choices={
                NEEDED_ROLES.includes(role) ? names : [...names, [NO_COLUMN, 'There is none']]
              }
            />
          ))}
        <Field name="header" label="Column names" example="time, x, y" />
        <Field name="label" label="Label columns" example="trial, block" />
        {Object.entries(SETTINGS).map(([name, { label, choices, example }]) => (
          <Field
            key={name}
            name={name}
            label={label}
            choices={choices && Object.entries(choices)}
            example={example}
          />
        ))}
      </div>
      <details>
        <summary>Your own words for kinds of event, with commas between them</summary>
        <div class="fields">
          {MEANINGS.map((meaning) => (
            <Field key={meaning} name={meaning} label={`Words for ${meaning}`} />
          ))}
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
  name: string;
  label: string;
  choices?: Choice[] | undefined;
  example?: string | undefined;
}

function Field({ name, label, choices, example }: FieldProps) {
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
