import { Chapter } from '../parts/layout';
import type { ColumnRole, Mapping } from '../worker/protocol';
import { columns, readAgain } from './state';

const ROLES: [ColumnRole, string][] = [
  ['time', 'Time'],
  ['x', 'X'],
  ['y', 'Y'],
  ['user', 'Person'],
  ['session', 'Session'],
  ['event', 'Kind of event'],
  ['button', 'Button'],
  ['width', 'Window width'],
];

const UNITS = { s: 'Seconds', ms: 'Milliseconds', us: 'Microseconds', ns: 'Nanoseconds' };
const DECIMALS = { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' };
const MEANINGS = ['move', 'press', 'release', 'click', 'scroll', 'ignore'];

function mappingOf(form: FormData): Mapping {
  const text = (name: string) => String(form.get(name) ?? '');
  const chosen = [...ROLES.map(([role]) => role), 'unit', 'decimal'].filter(text);
  const words = MEANINGS.flatMap((meaning) =>
    text(meaning)
      .split(',')
      .map((word) => [word.trim(), meaning])
      .filter(([word]) => word),
  );
  return {
    ...Object.fromEntries(chosen.map((name) => [name, text(name)])),
    words: Object.fromEntries(words),
  };
}

/** The page's form of the command line's mapping flags. `mapping` is what was tried last. */
export function MappingForm({ mapping }: { mapping: Mapping }) {
  const names = columns.value.map((name): Choice => [name, name]);
  const wordsFor = (meaning: string) =>
    Object.entries(mapping.words ?? {})
      .flatMap(([word, its]) => (its === meaning ? [word] : []))
      .join(', ');
  return (
    <Chapter
      title="Help it read the table"
      intro="Fill in only what it could not work out by itself."
    >
      <form
        class="stack sidebar"
        onSubmit={(event) => {
          event.preventDefault();
          void readAgain(mappingOf(new FormData(event.currentTarget)));
        }}
      >
        <div class="fields">
          {names.length > 0 &&
            ROLES.map(([role, label]) => (
              <Select
                key={role}
                name={role}
                label={`${label} column`}
                choices={names}
                value={mapping[role]}
              />
            ))}
          <Select
            name="unit"
            label="Unit of time"
            choices={Object.entries(UNITS)}
            value={mapping.unit}
          />
          <Select
            name="decimal"
            label="Decimal mark"
            choices={Object.entries(DECIMALS)}
            value={mapping.decimal}
          />
        </div>
        <details open={Object.keys(mapping.words ?? {}).length > 0}>
          <summary>Your own words for kinds of event, with commas between them</summary>
          <div class="fields">
            {MEANINGS.map((meaning) => (
              <label key={meaning} class="field">
                <span class="label">Words for {meaning}</span>
                <input name={meaning} defaultValue={wordsFor(meaning)} autocomplete="off" />
              </label>
            ))}
          </div>
        </details>
        <div class="row">
          <button type="submit" class="button primary">
            Read again
          </button>
        </div>
      </form>
    </Chapter>
  );
}

type Choice = [value: string, label: string];

function Select(props: {
  name: string;
  label: string;
  choices: Choice[];
  value: string | undefined;
}) {
  return (
    <label class="field">
      <span class="label">{props.label}</span>
      <select name={props.name}>
        <option value="">Automatic</option>
        {props.choices.map(([value, label]) => (
          <option key={value} value={value} selected={value === props.value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
