import { Field, Select } from '../parts/controls';
import { Table } from '../parts/layout';
import type { Heading, Question, Role, TablePreview } from '../worker/protocol';
import { roleOf, withMeaning, withRole } from './answers';
import type { OpenedFiles } from './opened';
import { MEANINGS, ROLES } from './roles';

interface Props {
  opened: OpenedFiles;
  table: TablePreview;
  questions: Question[];
}

const UNREAD = 'unread';

/** The options of a list, which asks for a choice until there is one. */
const optionsFor = (choice: string | undefined, options: object) =>
  Object.entries({ ...(!choice && { '': 'Choose…' }), ...options });

/** A table's first rows, with the role of each column above it. */
export function FirstRows({ opened, table, questions }: Props) {
  const { mapping } = opened;
  const asked = questions.flatMap(({ columns }) => columns.map(({ name }) => name));
  const choiceOf = (column: Heading) => {
    const isOpen = asked.includes(column.name) && !mapping.ignored?.includes(column.name);
    return roleOf(mapping, column) ?? (isOpen ? '' : UNREAD);
  };
  const choices = table.columns.map(choiceOf);
  const choose = (name: string, choice: string) => {
    const named = table.named
      ? mapping
      : { ...mapping, header: table.columns.map((it) => it.name) };
    opened.answer(withRole(named, name, choice === UNREAD ? null : (choice as Role)));
  };
  return (
    <Table title="The first rows" look="card first-rows">
      <thead>
        <tr>
          {table.columns.map(({ name }, at) => (
            <th key={at} scope="col" data-choice={choices[at]}>
              {name && (
                <Select
                  label={`Role of ${name}`}
                  value={choices[at] ?? ''}
                  options={optionsFor(choices[at], { [UNREAD]: 'Not read', ...ROLES })}
                  onChange={(choice) => choose(name, choice)}
                />
              )}
              <code>{name || '(no name)'}</code>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, at) => (
              <td key={at} data-choice={choices[at]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** The values of a column of events or buttons, with their meanings. */
export function Meanings({ opened, questions, name, role, words }: Omit<Props, 'table'> & Heading) {
  const { mapping } = opened;
  const meanings = role && MEANINGS[role];
  if (!meanings || words.length === 0) return null;
  // A question may be about words from further down than the preview has looked.
  const asked = questions
    .filter(({ answers }) => answers[0]?.options[0]?.[0].endsWith('-word'))
    .flatMap(({ columns }) => columns.flatMap((it) => (it.name === name ? it.values : [])));
  const known = new Map(words);
  const told = new Map(Object.entries(mapping[role === 'button' ? 'buttons' : 'words'] ?? {}));
  return (
    <fieldset class="meanings fields">
      <legend>
        What the values of <code>{name}</code> mean
      </legend>
      {[...new Set([...known.keys(), ...asked])].map((word) => {
        const meaning = told.get(word) ?? known.get(word) ?? '';
        return (
          <div key={word} data-choice={meaning}>
            <Field label={word || '(empty)'}>
              <Select
                label={`Meaning of ${word || 'an empty cell'} in ${name}`}
                value={meaning}
                options={optionsFor(meaning, meanings)}
                onChange={(chosen) => opened.answer(withMeaning(mapping, role, word, chosen))}
              />
            </Field>
          </div>
        );
      })}
    </fieldset>
  );
}
