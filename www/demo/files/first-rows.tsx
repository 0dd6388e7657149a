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
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section class="scrolls first-rows" tabIndex={0} aria-label="The first rows">
      <table>
        <thead>
          <tr>
            {table.columns.map(({ name }, at) => (
              <th key={at} scope="col" data-choice={choices[at]}>
                {name && (
                  <select
                    aria-label={`Role of ${name}`}
                    value={choices[at]}
                    onChange={(event) => choose(name, event.currentTarget.value)}
                  >
                    {choices[at] === '' && <option value="">Choose…</option>}
                    <option value={UNREAD}>Not read</option>
                    <Options of={ROLES} />
                  </select>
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
      </table>
    </section>
  );
}

/** The values of each column of events or buttons, with their meanings. */
export function Meanings({ opened, table, questions }: Props) {
  const { mapping } = opened;
  return (
    <>
      {table.columns.map(({ name, role, words }) => {
        const meanings = role && MEANINGS[role];
        if (!meanings || words.length === 0) return null;
        // A question may be about words from further down than the preview has looked.
        const asked = questions
          .filter(({ answers }) => answers[0]?.options[0]?.[0].endsWith('-word'))
          .flatMap(({ columns }) => columns.filter((column) => column.name === name))
          .flatMap(({ values }) => values.map((value) => [value, null] as const));
        const told = new Map(
          Object.entries(mapping[role === 'button' ? 'buttons' : 'words'] ?? {}),
        );
        const all = new Map([
          ...words,
          ...asked.filter(([it]) => !words.some(([word]) => word === it)),
        ]);
        return (
          <fieldset key={name} class="meanings">
            <legend>
              What the values of <code>{name}</code> mean
            </legend>
            {[...all].map(([word, known]) => {
              const meaning = told.get(word) ?? known ?? '';
              return (
                <label key={word} class="field" data-choice={meaning}>
                  <code>{word || '(empty)'}</code>
                  <select
                    aria-label={`Meaning of ${word || 'an empty cell'} in ${name}`}
                    value={meaning}
                    onChange={({ currentTarget }) =>
                      opened.answer(withMeaning(mapping, role, word, currentTarget.value))
                    }
                  >
                    {meaning === '' && <option value="">Choose…</option>}
                    <Options of={meanings} />
                  </select>
                </label>
              );
            })}
          </fieldset>
        );
      })}
    </>
  );
}

function Options({ of }: { of: Record<string, string> }) {
  return (
    <>
      {Object.entries(of).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}
