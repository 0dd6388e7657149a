// The library advises in the command line's terms. The page has a form in their place.
import { MEANINGS, MEANINGS_TITLE, SETTINGS } from './answers.ts';
import { ROLES } from './roles.ts';

const FIELDS: Record<string, string | undefined> = {
  ...Object.fromEntries(
    Object.entries(ROLES).map(([role, label]) => [`${role}-column`, `${label} column`]),
  ),
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, { label }]) => [name, label])),
  'time-unit': SETTINGS.unit?.label,
  header: 'Column names',
  'label-column': 'Label columns',
  'event-word': MEANINGS_TITLE,
};

/** Flags with a value, which need more than the name of their field. */
const PHRASES: [RegExp, string][] = [
  [/with (--\w+-column) ''/g, 'by choosing “There is none” under $1'],
  [/--event-word WORD=release/g, `“${MEANINGS.release}”, under --event-word`],
  [/--event-word WORD=MEANING/g, '--event-word'],
  [/--units height, share or norm/g, '--units'],
  [/with --units pixels/g, 'by choosing “Pixels” there'],
  [/--screen WxH/g, '--screen'],
  [/--by needs/g, 'Comparing by a label needs'],
];

/** A message of the library's, with advice that can be followed on the page. */
export function inFormTerms(message: string): string {
  const reworded = (text: string) =>
    PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), text)
      .replace(/(?<=^|\s)--([a-z-]+)/g, (flag, name) => (FIELDS[name] ? `“${FIELDS[name]}”` : flag))
      .replace(/(?<= )'([^']*[{,][^']*)'/g, '`$1`');
  // What stands in backticks is the visitor's own text.
  return message
    .split(/(`[^`]*`)/)
    .map((part, at) => (at % 2 ? part : reworded(part)))
    .join('');
}
