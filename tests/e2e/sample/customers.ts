// The people of `pages`, whom the shipped model has never seen, as the shop's customers.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CursorEvent } from 'cursorprint';
import { PRESENCE_MS } from '../../../www/sample/protocol.ts';
import type { Customer, Visitor } from '../../../www/sample/server/accounts.ts';
import { hashPassword } from '../../../www/sample/server/passwords.ts';
import type { Shop } from '../../../www/sample/server/shop.ts';
import { sampleOf } from '../package/in-node.ts';
import { dataPath, readRecording, temporaryFolder } from '../support/data.ts';
import { codeFor, PASSWORD } from './shop.ts';

const VISIT_MS = 60_000;
const LONGEST_PAUSE_MS = 500;

export interface Stay {
  events: CursorEvent[];
  sample: Uint8Array;
}

export interface Person {
  name: string;
  /** The three visits on which they give the code, from their first recording. */
  first: Stay[];
  /** Up to three more, from their second. */
  later: Stay[];
}

/** The first three minutes of activity. The last may be shorter, where the recording runs out. */
async function visits(file: string): Promise<Stay[]> {
  const cut: CursorEvent[][] = [];
  let [activeMs, last] = [0, Number.POSITIVE_INFINITY];
  for (const event of readRecording(file)) {
    activeMs += Math.min(Math.max(event.time - last, 0), LONGEST_PAUSE_MS);
    last = event.time;
    const place = Math.floor(activeMs / VISIT_MS);
    cut[place] ??= [];
    cut[place].push(event);
  }
  return Promise.all(
    cut.slice(0, 3).map(async (events) => ({ events, sample: await sampleOf(events) })),
  );
}

export function everybody(): Promise<Person[]> {
  const folder = temporaryFolder();
  execFileSync('tar', ['-xf', dataPath('tasks.tar.xz'), '-C', folder, 'tasks/pages']);
  const pages = join(folder, 'tasks/pages');
  const person = async (name: string) => ({
    name,
    first: await visits(join(pages, name, 'first.csv')),
    later: await visits(join(pages, name, 'second.csv')),
  });
  return Promise.all(readdirSync(pages).sort().map(person));
}

const [password, nothing] = await Promise.all([hashPassword(PASSWORD), sampleOf([])]);

export function register({ accounts }: Shop, name: string): void {
  accounts.agree(accounts.add(name, password) as Customer);
}

/**
 * Signs in and orders, through the server's own code. Given a clock, the visit takes its time, so
 * that a pause can be an absence. Without one, every order gets the laxer check.
 */
export function order(shop: Shop, name: string, stay: Stay, pass?: (ms: number) => void) {
  const { accounts, checkout, policy } = shop;
  const token = accounts.signIn(accounts.named(name) as Customer);
  const visitor = () => accounts.visitor(token) as Visitor;
  let presentAt = stay.events[0]?.time ?? 0;
  for (const { time } of pass ? stay.events : []) {
    if (time - presentAt < PRESENCE_MS) continue;
    pass?.(time - presentAt);
    policy.notePresence(visitor());
    presentAt = time;
  }
  const [id, packets] = [randomUUID(), ['kale']];
  const isOrdinary = policy.strictness(visitor(), packets) === null;
  const isAsked = 'ask' in checkout.order(visitor(), id, packets, stay.sample);
  return {
    isOrdinary,
    isAsked,
    giveCode: () => checkout.confirm(visitor(), id, codeFor(shop, name), nothing),
    leave() {
      checkout.abandon(visitor());
      accounts.signOut(token);
    },
  };
}
