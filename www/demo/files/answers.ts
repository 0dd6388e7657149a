// What the visitor says about how to read some files, as changes to the reader's options.
import type { ColumnRole, Heading, Mapping, Option, Question, Role } from '../worker/protocol.ts';
import { ROLES, TIME_UNITS } from './roles.ts';

export interface Field {
  key: keyof Mapping;
  label: string;
  choices?: Record<string, string>;
  example?: string;
}

/** The options that are about no one column, by their names on the command line. */
export const FIELDS: Record<string, Field> = {
  'time-unit': { key: 'unit', label: 'Unit of time', choices: TIME_UNITS },
  decimal: {
    key: 'decimal',
    label: 'Decimal mark',
    choices: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' },
  },
  units: {
    key: 'units',
    label: 'Unit of position',
    choices: {
      pixels: 'Pixels',
      height: 'Screen heights',
      share: 'From 0 to 1',
      norm: 'From −1 to 1',
    },
  },
  screen: { key: 'screen', label: 'Screen size', example: '1920x1080' },
  layout: { key: 'layout', label: 'Folder layout', example: '{user}/{day}/{task}' },
  sessions: { key: 'sessions', label: 'Only these sessions', example: '*3min' },
  header: { key: 'header', label: 'Column names', example: 'time, x, y' },
  'rename-column': { key: 'renamed', label: 'A tool’s own names', example: 'id=mt_id' },
};

const COLUMN_ROLES = Object.keys(ROLES).filter((role) => role !== 'label') as ColumnRole[];

/** The role in an option such as `user-column`. */
export function roleIn(option: string): Role | undefined {
  return (Object.keys(ROLES) as Role[]).find((role) => option === `${role}-column`);
}

/** A column's role: the one that it was last given, or else the one that the reader found. */
export function roleOf(mapping: Mapping, { name, role }: Heading): Role | null {
  if (mapping.ignored?.includes(name)) return null;
  if (mapping.labels?.includes(name)) return 'label';
  return COLUMN_ROLES.find((role) => mapping[role] === name) ?? role;
}

/** Gives a column a role in place of any other, or with `null` leaves it unread. */
export function withRole(mapping: Mapping, column: string, role: Role | null): Mapping {
  const listed = (names: string[] = [], isIn: boolean) => [
    ...names.filter((name) => name !== column),
    ...(isIn ? [column] : []),
  ];
  const next = {
    ...mapping,
    labels: listed(mapping.labels, role === 'label'),
    ignored: listed(mapping.ignored, role === null),
  };
  for (const other of COLUMN_ROLES) if (next[other] === column) delete next[other];
  return role === null || role === 'label' ? next : { ...next, [role]: column };
}

export function withMeaning(mapping: Mapping, role: Role, word: string, meaning: string): Mapping {
  const key = role === 'button' ? 'buttons' : 'words';
  return { ...mapping, [key]: { ...mapping[key], [word]: meaning } };
}

function pair(text: string): [string, string] {
  const at = text.lastIndexOf('=');
  return at < 0 ? [text, text] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

/** Sets an option from its text. An empty text undoes a field, and says that no column has a role. */
export function withOption(mapping: Mapping, option: string, text: string): Mapping {
  const [role, key] = [roleIn(option), FIELDS[option]?.key];
  if (role) return text ? withRole(mapping, text, role) : { ...mapping, [role]: '' };
  if (option === 'ignore-column') return withRole(mapping, text, null);
  if (!key)
    return withMeaning(mapping, option === 'button-word' ? 'button' : 'event', ...pair(text));

  // Somebody who copies an example from the docs brings its shell's quotes along.
  const value = text.trim().replace(/^(['"])(.*)\1$/, '$2');
  const items = value.split(',').flatMap((item) => item.trim() || []);
  const { [key]: _, ...others } = mapping;
  if (!value) return others;
  if (key === 'renamed') return { ...others, renamed: Object.fromEntries(items.map(pair)) };
  return { ...others, [key]: key === 'header' ? items : value };
}

/** What a field shows of an option. */
export function textOf(mapping: Mapping, { key }: Field): string {
  const value = mapping[key] ?? '';
  if (typeof value === 'string') return value;
  const items = Array.isArray(value) ? value : Object.entries(value).map((it) => it.join('='));
  return items.join(', ');
}

export function withAnswer(mapping: Mapping, options: Option[]): Mapping {
  return options.reduce((next, [option, value]) => withOption(next, option, value ?? ''), mapping);
}

/** The mapping that leaves every column in question unread, if that answers all of them. */
export function passingOver(mapping: Mapping, questions: Question[]): Mapping | null {
  const passes = questions.flatMap(({ answers }) =>
    answers.flatMap(({ options }) => options.filter(([option]) => option === 'ignore-column')),
  );
  return passes.length > 0 && passes.length === questions.length
    ? withAnswer(mapping, passes)
    : null;
}
