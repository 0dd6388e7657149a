// What the pages and the server say to each other, as JSON under `api/`. Samples are in base 64.
import type { Match, Measurement, Report } from 'cursorprint/server';

export const PACKETS = ['lettuce', 'carrot', 'pea', 'bean', 'chard', 'kale'];

/** While the mouse is in use, a page says so this often. The server tells an absence by the gaps. */
export const PRESENCE_MS = 10_000;

export interface Account {
  name: string;
  /** Names the consent that stands, and is all that it takes to withdraw it. */
  consent: string | null;
  /** How many more orders take a code whatever the movement, so that the hand is learnt. */
  codesDue: number;
  hand: { seconds: number; setups: number } | null;
  orders: Order[];
}

export interface Order {
  number: number;
  packets: string;
  /** Orders from before there were codes say `password`. */
  confirmedBy: 'movement' | 'code' | 'password';
}

/** Why a code is asked for. The score stays on the server: it would guide a forger. */
export interface Question {
  because:
    | 'not-agreed'
    | 'learning'
    | 'no-sample'
    | 'new-setup'
    | 'unlike'
    | NonNullable<Match['reason']>;
  /** Why the check was the stricter one, if it was. */
  strict: 'large' | 'absence' | null;
}

export interface Letter {
  to: string;
  packets: string;
  code: string;
}

type Credentials = { name: string; password: string };
type Nothing = Record<string, never>;
type Shopkeeper = { key: string };

/** Calls for an account. Each also says, in `as`, whom the page shows: another tab may have moved on. */
export interface AccountCalls {
  agree: [Nothing, Account];
  presence: [Nothing, null];
  movement: [{ sample: string }, null];
  /** The page makes up `id`, and gives the same one when it sends the order again. */
  order: [
    { id: string; packets: string[]; sample?: string },
    { placed: Order } | { ask: Question },
  ];
  confirm: [{ id: string; code: string; sample?: string }, { placed: Order }];
}

/** Each call's request and answer. A failure is a status of 400 or more, with `{ error }`. */
export interface Calls extends AccountCalls {
  account: [Nothing, Account | null];
  register: [Credentials, Account];
  'sign-in': [Credentials, Account];
  'sign-out': [Nothing, null];
  withdraw: [{ consent: string }, null];
  mailbox: [Nothing, Letter[]];
  measure: [Shopkeeper, { calibrated: boolean; measurement: Measurement }];
  calibrate: [Shopkeeper, Report];
}
