import { createHash, timingSafeEqual } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { type Account, type Calls, computerName, PACKETS } from '../protocol.ts';
import type { Customer, Visitor } from './accounts.ts';
import { type Call, field, jsonApi, Problem } from './http.ts';
import { hashPassword, isPassword } from './passwords.ts';
import type { Shop } from './shop.ts';

type Handler<Answer> = (call: Call) => [Answer] extends [null] ? unknown : Answer | Promise<Answer>;
type Handlers = { [K in keyof Calls]: Handler<Calls[K][1]> };

/** Answers the pages' calls. */
export function shopApi(shop: Shop): RequestListener {
  const { accounts, checkout, codes, database, guard } = shop;

  /** Whoever is signed in, if that is who the page shows. */
  function visitorOf({ token, body }: Call): Visitor {
    const visitor = accounts.visitor(token);
    if (!visitor) throw new Problem(401, 'Sign in first.');
    if (visitor.name === body.as) return visitor;
    throw new Problem(409, `Nothing was done, because ${visitor.name} is signed in now.`);
  }

  async function account(token: string): Promise<Account | null> {
    const visitor = accounts.visitor(token);
    if (!visitor) return null;
    return {
      name: visitor.name,
      consent: visitor.consent,
      declined: visitor.declined === 1,
      status: await guard.status(`${visitor.id}`),
      setups: await guard.setups(`${visitor.id}`),
      removing: codes.awaited(visitor, 'removal')?.id ?? null,
      held: checkout.held(visitor),
      orders: checkout.orders(visitor),
    };
  }

  /** Ends the browser's sign-in, and begins one for the customer, if there is one. */
  function switchTo(call: Call, customer?: Customer): Promise<Account | null> {
    const token = database.transaction(() => {
      accounts.signOut(call.token);
      return customer ? accounts.signIn(customer) : '';
    });
    call.setToken(token);
    return account(token);
  }

  /** A call that changes the visitor's account, and answers with it. */
  const changing = (change: (visitor: Visitor, call: Call) => unknown) => async (call: Call) => {
    await change(visitorOf(call), call);
    return account(call.token);
  };

  /** The guard, for whoever has the shopkeeper's key. */
  function office({ body }: Call) {
    const digest = (key: string) => createHash('sha256').update(key).digest();
    if (timingSafeEqual(digest(field('key', body.key)), digest(shop.shopkeeperKey))) return guard;
    throw new Problem(403, 'That is not the key.');
  }

  return jsonApi({
    account: ({ token }) => account(token),

    async register(call) {
      const name = nameOf(call);
      const password = await hashPassword(field('password', call.body.password, 8, 200));
      const customer = accounts.add(name, password);
      if (!customer) throw new Problem(409, 'That name is taken.');
      return switchTo(call, customer);
    },

    async 'sign-in'(call) {
      const customer = accounts.named(nameOf(call));
      const right = await isPassword(field('password', call.body.password), customer?.password);
      if (!customer || !right) throw new Problem(403, 'The name or the password is wrong.');
      return switchTo(call, customer);
    },

    'sign-out': (call) => switchTo(call),
    agree: changing((visitor) => accounts.agree(visitor)),
    decline: changing((visitor) => accounts.decline(visitor)),
    withdraw: ({ body }) => accounts.withdraw(field('consent', body.consent)),

    async movement(call) {
      const { id, signIn, consent } = visitorOf(call);
      if (!consent) throw new Problem(403, 'You have not agreed to this.');
      const { kept } = await guard.observe(`${id}`, signIn, sampleOf(call));
      if (!kept) throw new Problem(400, 'That is no sample.');
    },

    order: (call) => checkout.order(visitorOf(call), idOf(call), packetsOf(call), sampleOf(call)),

    confirm: (call) => checkout.confirm(visitorOf(call), idOf(call), codeOf(call), sampleOf(call)),

    // A thief who has the password must not be able to remove the owner's computer.
    'ask-to-remove': changing(async (visitor, call) => {
      const [id, setups] = [idOf(call), await guard.setups(`${visitor.id}`)];
      if (!setups.some((it) => it.id === id))
        throw new Problem(404, 'That computer is gone already.');
      codes.send(visitor, 'removal', { id, about: computerName(id), question: 'null' });
    }),

    remove: changing(async (visitor, call) => {
      const { id } = codes.verify(visitor, 'removal', idOf(call), codeOf(call));
      await guard.revoke(`${visitor.id}`, id);
      codes.discard(visitor, 'removal');
    }),

    mailbox: () => codes.letters(),
    report: (call) => office(call).report(),
    calibrate: (call) => office(call).calibrate(),
  } satisfies Handlers);
}

const codeOf = ({ body }: Call) => field('code', body.code).replace(/\s/g, '');
const sampleOf = ({ body }: Call) => Buffer.from(field('sample', body.sample ?? ''), 'base64');

function idOf({ body: { id } }: Call): string {
  if (typeof id === 'string' && /^[\w-]{1,64}$/.test(id)) return id;
  throw new Problem(400, 'The id must have 1 to 64 letters, digits or hyphens.');
}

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
