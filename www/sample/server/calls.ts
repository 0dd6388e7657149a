import { createHash, timingSafeEqual } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { type Account, type Calls, PACKETS } from '../protocol.ts';
import type { Customer, Visitor } from './accounts.ts';
import { type Call, field, jsonApi, Problem } from './http.ts';
import { hashPassword, isPassword } from './passwords.ts';
import type { Shop } from './shop.ts';

type Handler<Answer> = (call: Call) => [Answer] extends [null] ? void : Answer | Promise<Answer>;
type Handlers = { [K in keyof Calls]: Handler<Calls[K][1]> };

/** Answers the pages' calls. */
export function shopApi(shop: Shop): RequestListener {
  const { accounts, checkout, database, mailbox, model, movement, policy } = shop;

  /** Acts in one transaction for whoever is signed in, if that is who the page shows. */
  function act<T>({ token, body }: Call, work: (visitor: Visitor) => T): T {
    return database.transaction(() => {
      const visitor = accounts.visitor(token);
      if (!visitor) throw new Problem(401, 'Sign in first.');
      if (visitor.name === body.as) return work(visitor);
      throw new Problem(409, `Nothing was done, because ${visitor.name} is signed in now.`);
    });
  }

  function account(customer: Customer): Account {
    const { name, consent, codesDue, template } = customer;
    const known = template && model.matcher.inspect(template);
    const hand = known && { seconds: Math.round(known.seconds), setups: known.setups };
    return { name, consent, codesDue, hand, orders: checkout.orders(customer) };
  }

  /** Ends the browser's sign-in, and begins one for the customer, if there is one. */
  function switchTo(call: Call, customer?: Customer): void {
    database.transaction(() => {
      const leaving = accounts.visitor(call.token);
      if (leaving) checkout.abandon(leaving);
      accounts.signOut(call.token);
      call.setToken(customer ? accounts.signIn(customer) : '');
    });
  }

  function requireShopkeeper({ body }: Call): void {
    const digest = (key: string) => createHash('sha256').update(key).digest();
    if (timingSafeEqual(digest(field('key', body.key)), digest(shop.shopkeeperKey))) return;
    throw new Problem(403, 'Open this page by the address that the server printed at its start.');
  }

  return jsonApi({
    account({ token }) {
      const visitor = accounts.visitor(token);
      return visitor ? account(visitor) : null;
    },

    async register(call) {
      const name = nameOf(call);
      const password = await hashPassword(field('password', call.body.password, 8, 200));
      const customer = accounts.add(name, password);
      if (!customer) throw new Problem(409, 'That name is taken.');
      switchTo(call, customer);
      return account(customer);
    },

    async 'sign-in'(call) {
      const customer = accounts.named(nameOf(call));
      const right = await isPassword(field('password', call.body.password), customer?.password);
      if (!customer || !right) throw new Problem(403, 'The name or the password is wrong.');
      switchTo(call, customer);
      return account(customer);
    },

    'sign-out': (call) => switchTo(call),

    agree: (call) => act(call, (visitor) => account(accounts.agree(visitor))),

    withdraw: ({ body }) =>
      database.transaction(() => accounts.withdraw(field('consent', body.consent))),

    presence: (call) => act(call, (visitor) => policy.notePresence(visitor)),

    movement: (call) =>
      act(call, (visitor) => {
        if (!visitor.consent) throw new Problem(403, 'You have not agreed to this.');
        if (!movement.keep(visitor, sampleOf(call))) throw new Problem(400, 'That is no sample.');
      }),

    order: (call) =>
      act(call, (visitor) => checkout.order(visitor, idOf(call), packetsOf(call), sampleOf(call))),

    confirm(call) {
      const answer = act(call, (visitor) => {
        const code = field('code', call.body.code).replace(/\s/g, '');
        return checkout.confirm(visitor, idOf(call), code, sampleOf(call));
      });
      if (!answer) throw new Problem(403, 'That is not the code.');
      return answer;
    },

    mailbox: () => mailbox.letters(),

    measure(call) {
      requireShopkeeper(call);
      return { calibrated: model.isCalibrated, measurement: model.measure() };
    },

    calibrate(call) {
      requireShopkeeper(call);
      return model.calibrate();
    },
  } satisfies Handlers);
}

const idOf = ({ body }: Call) => field('id', body.id, 1, 64);
const sampleOf = ({ body }: Call) => Buffer.from(field('sample', body.sample ?? ''), 'base64');

function nameOf({ body }: Call): string {
  return field('name', field('name', body.name).normalize().trim(), 1, 40);
}

function packetsOf({ body: { packets } }: Call): string[] {
  if (!Array.isArray(packets) || packets.length === 0) throw new Problem(400, 'Choose a packet.');
  if (!packets.every((packet) => PACKETS.includes(packet))) {
    throw new Problem(400, `The packets on offer are ${PACKETS.join(', ')}.`);
  }
  return PACKETS.filter((packet) => packets.includes(packet));
}
