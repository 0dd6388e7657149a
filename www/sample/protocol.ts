// What the pages and the server say to each other, as JSON under `api/`. Samples are in base 64.
import type { Adoption, GuardReport, Setup, Status } from 'cursorprint/server';

export const PACKETS = ['lettuce', 'carrot', 'pea', 'bean', 'chard', 'kale'];

/** What a customer calls a set-up. */
export const computerName = (id: string) => `Computer ${id}`;

export interface Account {
  name: string;
  /** Names the consent that stands, and is all that it takes to withdraw it. */
  consent: string | null;
  /** Whether they have said "No thanks". */
  declined: boolean;
  status: Status;
  setups: Setup[];
  /** The set-up whose removal waits for this sign-in's code. */
  removing: string | null;
  held: HeldOrder | null;
  orders: Order[];
}

export interface Order {
  number: number;
  packets: string;
  /** Orders from before there were codes say `password`. */
  confirmedBy: 'movement' | 'code' | 'password';
}

/** An order that waits for this sign-in's code. */
export interface HeldOrder {
  id: string;
  packets: string[];
  ask: Question;
}

/** Why a code is asked for. The score stays on the server: it would guide a forger. */
export interface Question {
  because:
    | 'not-agreed'
    | 'learning'
    | 'no-sample'
    | 'new-setup'
    | 'earlier-doubt'
    | 'touch-only'
    | 'too-little-movement'
    | 'unsure';
  /** Why the check was the stricter one, if it was. */
  strict: 'large' | 'absence' | null;
}

export interface Letter {
  to: string;
  kind: 'order' | 'removal';
  /** The packets, or the computer. */
  about: string;
  code: string;
}

type Credentials = { name: string; password: string };
type Nothing = Record<string, never>;
type Shopkeeper = { key: string };
/** The page makes up `id`, and gives the same one when it sends the order again. */
type Deed = { id: string; sample?: string };

/** Each call's request and answer. A failure is a status of 400 or more, with `{ error }`. */
export interface Calls {
  account: [Nothing, Account | null];
  register: [Credentials, Account | null];
  'sign-in': [Credentials, Account | null];
  'sign-out': [Nothing, null];
  withdraw: [{ consent: string }, null];
  mailbox: [Nothing, Letter[]];
  report: [Shopkeeper, GuardReport];
  calibrate: [Shopkeeper, Adoption];

  // These also say, in `as`, whom the page shows: another tab may have moved on.
  agree: [Nothing, Account | null];
  decline: [Nothing, Account | null];
  movement: [{ sample: string }, null];
  order: [Deed & { packets: string[] }, { placed: Order } | { ask: Question }];
  confirm: [Deed & { code: string }, { placed: Order }];
  'ask-to-remove': [{ id: string }, Account | null];
  remove: [{ id: string; code: string }, Account | null];
}
