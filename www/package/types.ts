import type { Against, Verdict } from './results.ts';

/** The two parts of the evidence, as log-likelihood ratios; `null` for a paper model. */
export type Evidence = Pick<Verdict, 'hand' | 'computer'>;

/** A file's address or bytes. In Node, also its path. */
export type Source = string | URL | Uint8Array;

/** A `Source`, or a compiled `WebAssembly.Module`, a type that not every project knows. */
export type WasmSource = Source | object;

/** Options of `Collector.load`. */
export interface CollectorOptions {
  /** The wasm, where it does not lie beside the script. */
  wasm?: WasmSource;
  /** The name under which things are stored (`'cursorprint'`), or `false` for memory alone. */
  store?: string | false;
  /** Carries the session's sums from page to page in `sessionStorage`, once started. */
  acrossPages?: boolean;
}

/** Options of `Cursorprint.load`. */
export interface LoadOptions extends CollectorOptions {
  /** By default, the `model.cpm` beside the script. */
  model?: Source;
  /** Keeps the raw events in memory, for `recording()` and `recordingCsv()`. */
  record?: boolean;
}

/** One mouse event, in milliseconds on any clock and in viewport pixels. */
export type CursorEvent = { time: number; width?: number | undefined } & (
  | { kind: 'move'; x: number; y: number }
  | { kind: 'press' | 'release'; x: number; y: number; button: Button }
  | { kind: 'enter' | 'leave' | 'interrupt' }
);

/** `middle` also stands for any further button. */
export type Button = 'left' | 'right' | 'middle';

/** The paper's 22 features, or all of them. */
export type FeatureSet = 'paper' | 'full';

/** The movement to judge: up to two minutes since the last absence, or all since `reset()`. */
export type Span = 'recent' | 'session';

/** Who may be named: the enrolled and a site's own model's people, or a reference model's too. */
export type Among = 'enrolled' | 'all';

export interface VerdictOptions {
  span?: Span;
  /** How many candidates to list; 5 by default. */
  top?: number;
  among?: Among;
}

/** How many impostors to let in, and of which kind. */
export interface Policy {
  /** `'anyone'`, the default, holds even at the owner's computer; `'remote'` only at another. */
  against?: Against;
  /** The share of impostors to let in; 0.01 by default. */
  falseAccept?: number;
}

export interface VerifyOptions extends Policy {
  span?: Span;
  among?: Among;
}

/** What to do with movement that the template does not accept. Without either, it is refused. */
export interface EnrolOptions {
  /** Drops what was enrolled before. */
  replace?: boolean;
  /** Adds it all the same. Pass this only after a second proof, such as a one-time code. */
  force?: boolean;
}

export interface ImportOptions {
  /** Each person of the file takes the place of anybody with their name, instead of joining them. */
  replace?: boolean;
}

/** The error with which an enrolment is refused. */
export interface Refusal extends Error {
  reason:
    | 'too-little-movement'
    | 'another-hand'
    | 'scripted'
    | 'forged'
    | 'touch-only'
    | 'bad-name'
    | 'full';
  /** With `too-little-movement`: how much more is needed. */
  secondsNeeded?: number;
}

export interface ModelInfo {
  people: string[];
  set: FeatureSet;
  /** Whose data the model was fitted on. */
  credit: string;
  /** Its people are only a population to compare with, and are named only under `among: 'all'`. */
  reference: boolean;
}

export interface Progress {
  /** Events since `reset()`. */
  events: number;
  /** Seconds of movement that are neither enrolled nor expired. */
  seconds: number;
  /** From 0 to 1, where 1 is the recommended amount of movement to enrol. */
  enrolment: number;
  /** Seconds of movement that are still missing before this session alone makes a template that can decide. */
  secondsNeeded: number;
  /** The movement looks like a script's, and so will be neither enrolled nor accepted. */
  scripted: boolean;
  /** Touch or pen input was seen, and no mouse: tell the visitor that a mouse is needed. */
  touchOnly: boolean;
}

/** Somebody in the gallery. */
export interface Person {
  name: string;
  sessions: number;
  seconds: number;
  /** When they were first and last enrolled or updated, as `Date.now()`; `null` if unknown. */
  firstUsed: number | null;
  lastUsed: number | null;
}

/** Whether a change reached storage. If not, it holds until the page closes. */
export type SaveResult = { saved: true } | { saved: false; reason: string };

/** The same for an addition. Unless storage is `persistent`, the browser may evict it. */
export type KeepResult = { saved: true; persistent: boolean } | { saved: false; reason: string };
