/** Options of `Cursorprint.load`. */
export interface LoadOptions {
  /** A model's address or bytes. By default, the `model.cpm` beside the script. */
  model?: string | URL | Uint8Array;
  /** The address of `cursorprint.wasm`, where it does not lie beside the script. */
  wasm?: string | URL;
  /** The IndexedDB database that keeps the gallery (`'cursorprint'`), or `false` for memory. */
  store?: string | false;
  /** Keeps the raw events in memory, for `recording()` and `recordingCsv()`. */
  record?: boolean;
  /** Carries the session's sums from page to page in `sessionStorage`, once started. */
  acrossPages?: boolean;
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

/** The movement to judge: about the last half minute of it, or all since `reset()`. */
export type Span = 'recent' | 'session';

export interface ModelInfo {
  people: string[];
  set: FeatureSet;
  /** Whose data the model was fitted on. */
  credit: string;
}

export interface Progress {
  /** Events since `reset()`. */
  events: number;
  /** Seconds of movement since `reset()`. */
  seconds: number;
  /** From 0 to 1, where 1 is the recommended amount of movement for `enrol()`. */
  enrolment: number;
  /** Touch or pen input was seen, and no mouse: tell the visitor that a mouse is needed. */
  touchOnly: boolean;
}

/** Somebody in the gallery. */
export interface Person {
  name: string;
  sessions: number;
  seconds: number;
}

/** Whether a change to the gallery reached storage. If not, it holds until the page closes. */
export type SaveResult = { saved: true } | { saved: false; reason: string };
