import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { after } from 'node:test';
import { siteRoutes } from '../../../scripts/server.ts';
import type { Customer, Visitor } from '../../../www/sample/server/accounts.ts';
import { shopApi } from '../../../www/sample/server/calls.ts';
import { hashPassword } from '../../../www/sample/server/passwords.ts';
import { openShop } from '../../../www/sample/server/shop.ts';
import { temporaryFolder } from '../support/data.ts';
import { BASE } from '../support/site.ts';

export const PASSWORD = 'a row of peas';
const hash = await hashPassword(PASSWORD);

export const newFile = () => join(temporaryFolder(), 'shop.sqlite');

/** A shop that stays open for the tests of the calling file, and ways behind its counter. */
export async function testShop(model?: string, file = newFile()) {
  const shop = await openShop(file, model);
  const { accounts, checkout, codes, guard } = shop;
  after(() => shop.close());

  const customer = (name: string) => accounts.named(name) as Customer;
  const codeFor = (name: string) => codes.letters().find(({ to }) => to === name)?.code ?? '';

  /** Whether a new sign-in's order needed no code. If it does, the customer gives it. */
  async function orders(name: string, sample?: Uint8Array, withCode = sample): Promise<boolean> {
    const visitor = accounts.visitor(accounts.signIn(customer(name))) as Visitor;
    const [id, none] = [randomUUID(), new Uint8Array()];
    const isAsked = 'ask' in (await checkout.order(visitor, id, ['kale'], sample ?? none));
    if (isAsked) await checkout.confirm(visitor, id, codeFor(name), withCode ?? none);
    return !isAsked;
  }

  /** A new customer agrees, and confirms an order with the code on each of these visits. */
  async function register(name: string, visits: Uint8Array[] = []): Promise<void> {
    await accounts.agree(accounts.add(name, hash) as Customer);
    for (const sample of visits) await orders(name, undefined, sample);
  }

  const setupsOf = async (name: string) =>
    (await guard.setups(`${customer(name).id}`)).map(({ id }) => id);
  const routes = { ...siteRoutes(BASE), [`${BASE}sample/api/`]: shopApi(shop) };
  return { ...shop, file, routes, customer, codeFor, orders, register, setupsOf };
}
