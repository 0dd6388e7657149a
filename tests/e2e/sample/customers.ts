// The people of `pages`, whom the shipped model has never seen, as the shop's customers.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CursorEvent } from 'cursorprint';
import type { Customer, Visitor } from '../../../www/sample/server/accounts.ts';
import { hashPassword } from '../../../www/sample/server/passwords.ts';
import type { Shop } from '../../../www/sample/server/shop.ts';
import { sampleOf } from '../package/in-node.ts';
import { dataPath, readRecording, temporaryFolder } from '../support/data.ts';
import { codeFor, PASSWORD } from './shop.ts';

const VISIT_MS = 60_000;
const LONGEST_PAUSE_MS = 500;
const ABSENCE_MS = 60_000;

export interface Stay {
  events: CursorEvent[];
  sample: Uint8Array;
}

export interface Person {
  name: string;
  /** Three visits from their first recording. */
  first: Stay[];
  /** Up to three more, from their second. */
  later: Stay[];
}

/** An order after an absence is checked against `anyone`, and these are to be ordinary ones. */
function withoutAbsences(events: CursorEvent[]): CursorEvent[] {
  let cutMs = 0;
  return events.map((event, place) => {
    const pauseMs = event.time - (events[place - 1] ?? event).time;
    if (pauseMs >= ABSENCE_MS) cutMs += pauseMs - ABSENCE_MS / 2;
    return { ...event, time: event.time - cutMs };
  });
}

/** The first three minutes of activity. The last may be shorter, where the recording runs out. */
async function visits(file: string): Promise<Stay[]> {
  const cut: CursorEvent[][] = [];
  let [activeMs, last] = [0, Number.POSITIVE_INFINITY];
  for (const event of withoutAbsences(readRecording(file))) {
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

const password = await hashPassword(PASSWORD);

/** A new customer agrees, and confirms an order with the code on each of these visits. */
export async function register(shop: Shop, name: string, visits: Pick<Stay, 'sample'>[] = []) {
  const { accounts, checkout } = shop;
  const customer = accounts.add(name, password) as Customer;
  await accounts.agree(customer);
  for (const { sample } of visits) {
    const [visitor, id] = [accounts.visitor(accounts.signIn(customer)) as Visitor, randomUUID()];
    await checkout.order(visitor, id, ['kale'], new Uint8Array());
    await checkout.confirm(visitor, id, codeFor(shop, name), sample);
  }
}

/** Whether an order, made without a browser, needed no code. If it does, the customer gives it. */
export async function orders(shop: Shop, name: string, { sample }: Stay): Promise<boolean> {
  const { accounts, checkout } = shop;
  const visitor = accounts.visitor(accounts.signIn(accounts.named(name) as Customer)) as Visitor;
  const id = randomUUID();
  const isAsked = 'ask' in (await checkout.order(visitor, id, ['kale'], sample));
  if (isAsked) await checkout.confirm(visitor, id, codeFor(shop, name), sample);
  return !isAsked;
}
