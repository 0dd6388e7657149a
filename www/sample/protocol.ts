// What the pages and the server say to each other, as JSON under `api/`. Samples are in base 64.

export const PACKETS = ['lettuce', 'carrot', 'pea', 'bean', 'chard', 'kale'];

export interface Account {
  name: string;
  agreed: boolean;
  enrolled: boolean;
  orders: Order[];
}

export interface Order {
  number: number;
  packets: string;
  confirmedBy: 'movement' | 'password';
}

/** Why the password is asked for. The score stays on the server: it would guide a forger. */
export interface Question {
  because: 'rejected' | 'undecided' | 'not-enrolled';
  reason: string | null;
}

type Credentials = { name: string; password: string };
type Nothing = Record<string, never>;

/** Each call's request and answer. A failure is a status of 400 or more, with `{ error }`. */
export interface Calls {
  account: [Nothing, Account | null];
  register: [Credentials, Account];
  'sign-in': [Credentials, Account];
  'sign-out': [Nothing, null];
  agree: [Nothing, Account];
  withdraw: [Nothing, Account];
  enrol: [{ sample: string; password: string }, Account];
  order: [
    { packets: string[]; sample?: string; password?: string },
    { placed: Order } | { ask: Question },
  ];
}
