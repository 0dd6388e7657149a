import type { RequestListener } from 'node:http';
import { Matcher, type Source } from 'cursorprint/server';
import { type Account, type Calls, PACKETS } from '../protocol.ts';
import { type Call, field, jsonApi, Problem } from './http.ts';
import { Movement } from './movement.ts';
import { hashPassword, isPassword } from './passwords.ts';
import { type Customer, Records, type Visitor } from './records.ts';

type Handlers = { [K in keyof Calls]: (call: Call) => Calls[K][1] | Promise<Calls[K][1]> };

export interface Shop {
  api: RequestListener;
  close(): void;
}

/** The sample site's server, on a SQLite file that is created if it is missing. */
export async function openShop(database: string, model?: Source): Promise<Shop> {
  const matcher = await Matcher.load({ model });
  const records = new Records(database);
  const api = jsonApi(handlers(records, new Movement(matcher, records)));
  return { api, close: () => records.close() };
}

function handlers(records: Records, movement: Movement): Handlers {
  function visitor({ token }: Call): Visitor {
    const found = records.visitor(token);
    if (!found) throw new Problem(401, 'Sign in first.');
    return found;
  }

  function account(customer: Customer): Account {
    const { name, agreedAt, template } = customer;
    return { name, agreed: !!agreedAt, enrolled: !!template, orders: records.orders(customer) };
  }

  function signIn(call: Call, customer: Customer): Account {
    records.closeSession(call.token);
    call.setToken(records.openSession(customer));
    return account(customer);
  }

  function change(call: Call, work: (customer: Customer) => void): Account {
    records.transaction(() => work(visitor(call)));
    return account(visitor(call));
  }

  async function confirmPassword(call: Call): Promise<void> {
    const right = await isPassword(field('password', call.body.password), visitor(call).password);
    if (!right) throw new Problem(403, 'That is not your password.');
    records.setDoubted(call.token, false);
  }

  return {
    account(call) {
      const found = records.visitor(call.token);
      return found ? account(found) : null;
    },

    async register(call) {
      const name = nameOf(call);
      const password = await hashPassword(field('password', call.body.password, 8, 200));
      const customer = records.addCustomer(name, password);
      if (!customer) throw new Problem(409, 'That name is taken.');
      return signIn(call, customer);
    },

    async 'sign-in'(call) {
      const customer = records.customer(nameOf(call));
      const right = await isPassword(field('password', call.body.password), customer?.password);
      if (!customer || !right) throw new Problem(403, 'The name or the password is wrong.');
      return signIn(call, customer);
    },

    'sign-out'(call) {
      records.closeSession(call.token);
      call.setToken('');
      return null;
    },

    agree: (call) => change(call, (customer) => records.agree(customer)),

    withdraw: (call) => change(call, (customer) => records.withdraw(customer)),

    async enrol(call) {
      // Or whoever found the browser signed in could enrol their own hand, and never be asked.
      await confirmPassword(call);
      return change(call, (customer) =>
        movement.enrol(customer, field('sample', call.body.sample)),
      );
    },

    async order(call) {
      const packets = packetsOf(call);
      if (call.body.password !== undefined) {
        await confirmPassword(call);
        return { placed: records.addOrder(visitor(call), packets, 'password') };
      }
      return records.transaction(() => {
        const customer = visitor(call);
        const ask = movement.question(customer, field('sample', call.body.sample ?? ''));
        if (ask?.because === 'rejected') records.setDoubted(call.token, true);
        if (ask) return { ask };
        // Trying until the dice fall right must not work.
        if (customer.doubted) return { ask: { because: 'rejected', reason: 'earlier' } };
        return { placed: records.addOrder(customer, packets, 'movement') };
      });
    },
  };
}

function nameOf({ body }: Call): string {
  return field('name', field('name', body.name).normalize().trim(), 1, 40);
}

function packetsOf({ body: { packets } }: Call): string {
  if (!Array.isArray(packets) || packets.length === 0) throw new Problem(400, 'Choose a packet.');
  if (!packets.every((packet) => PACKETS.includes(packet))) {
    throw new Problem(400, `The packets on offer are ${PACKETS.join(', ')}.`);
  }
  return [...new Set(packets)].join(', ');
}
