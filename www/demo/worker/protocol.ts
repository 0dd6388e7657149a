// What the page and its worker say to each other. The Rust side is src/web/lab.
import type { FeatureSet } from 'cursorprint';
import type { ROLES } from '../files/roles';

export interface NamedFile {
  /** With `/` between folders, as the visitor's system names it. */
  path: string;
  blob: Blob;
}

export type Role = keyof typeof ROLES;

/** The roles that one column at most can have. */
export type ColumnRole = Exclude<Role, 'label'>;

export type Setting = 'unit' | 'decimal' | 'units' | 'screen' | 'layout' | 'sessions';

/** How to read the files. What is left out is recognised as usual. */
export type Mapping = Partial<Record<ColumnRole | Setting, string>> & {
  header?: string[];
  labels?: string[];
  ignored?: string[];
  renamed?: Record<string, string>;
  words?: Record<string, string>;
  buttons?: Record<string, string>;
};

/** An option as the command line spells it, and its value, unless only the visitor can know it. */
export type Option = [name: string, value: string | null];

export interface Question {
  problem: string;
  columns: { name: string; values: string[] }[];
  answers: { options: Option[] }[];
}

/** Why files could not be read, and what has to be answered where that would help. */
export interface Refusal {
  refusal: string;
  /** The file at fault, or the two that hold the same session. */
  files: string[];
  questions: Question[];
}

/** What came of reading some files: one or the other. */
export type Outcome = { inspection?: Inspection; refusal?: Refusal };

export interface Heading {
  name: string;
  role: Role | null;
  /** The values of a column of events or buttons, each with its meaning where that is known. */
  words: [value: string, meaning: string | null][];
}

/** A table's first rows, and how its columns are read. */
export interface TablePreview {
  /** False where the table has no header, and numbers stand in for the names. */
  named: boolean;
  columns: Heading[];
  rows: string[][];
}

/** What the screen for reading shows. */
export interface Look {
  file: string;
  table: TablePreview | null;
  /** What comes of the files, with any column that is still in question left unread. */
  result: { counts: Record<string, string>; trail: Float64Array } | null;
}

export interface SessionSummary {
  user: string | null;
  session: string;
  events: number;
  seconds: number;
  dropped: number;
  flags: { flaw: string; reason: string }[];
}

/** How some files were understood. */
export interface Reading {
  columns: [name: string, role: Role][];
  ignored: string[];
  time_unit: 's' | 'ms' | 'us' | '100ns' | 'ns' | 'clock';
  files: string[];
}

/** The output of `cursorprint inspect --json`, as far as the page shows it. */
export interface Inspection {
  formats: string[];
  readings: Reading[];
  simulated: boolean;
  users: number;
  sessions: number;
  anonymous: number;
  claimed: number;
  events: number;
  kinds: Record<'moves' | 'presses' | 'releases', number>;
  seconds: number;
  rate: number | null;
  /** What a low rate costs, where any session has one. */
  rate_cost: string | null;
  /** The values of each label, such as `task`. */
  labels: Record<string, string[]>;
  dropped: Record<string, number>;
  skipped: { file: string; reason: string }[];
  flagged: number;
  details: SessionSummary[];
}

export type Protocol = 'paper' | 'cross-session' | 'unseen' | 'claims' | 'visits' | 'balabit';

export interface StudyOptions {
  protocol: Protocol;
  set: FeatureSet;
  seed: number;
  /** Leaves out the sessions that the inspection flags. */
  clean: boolean;
  /** As the command line's `--by`. */
  by?: string;
  /** The model to measure, under the protocols that train none. */
  model?: Uint8Array;
}

export interface Study {
  /** The output of `cursorprint eval --json`. */
  summary: string;
  /** The file that `cursorprint eval --report` writes. */
  report: string;
}

export type OnProgress = (stage: string, share: number) => void;
