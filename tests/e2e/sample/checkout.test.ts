// A seeded draw of real people, as trusted input, from their first order to a takeover.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { dice, needsData } from '../support/data.ts';
import { useSite } from '../support/site.ts';
import { everybody, orders, type Person, register, type Stay } from './customers.ts';
import { codeFor, hastenedClock, testShop } from './shop.ts';
import {
  browse,
  checkOut,
  enter,
  follow,
  giveCode,
  observing,
  placeOrder,
  press,
} from './visitor.ts';

const { skip } = needsData('tasks.tar.xz');
const { shop, routes } = await testShop();
const site = useSite(routes);

const others = skip ? [] : await everybody();
const roll = dice(1);
const draw = () => others.splice(roll(others.length), 1)[0] as Person;
const owners = [draw(), draw(), draw()];

/** A new profile, whose window holds the movement, signs in and browses. */
async function arrive(t: TestContext, name: string, { events }: Stay) {
  const most = (axis: 'x' | 'y') => Math.max(...events.map((it) => ('x' in it ? it[axis] : 0)));
  const viewport = { width: Math.max(most('x') + 1, 1280), height: Math.max(most('y') + 1, 720) };
  const { page } = await site.visit(t, 'sample/', { viewport });
  await enter(page, 'Sign in', name);
  await observing(page);
  await browse(page, events);
  return page;
}

/** Whether a visit's order needed no code. If it does, the owner gives it. */
async function passes(t: TestContext, name: string, stay: Stay): Promise<boolean> {
  const page = await arrive(t, name, stay);
  const hasPassed = /Confirmed by your movement/.test(await checkOut(page));
  if (!hasPassed) await giveCode(page, codeFor(shop, name));
  await page.context().close();
  return hasPassed;
}

test('three drawn owners, before and after the shopkeeper calibrates', { skip }, async (t) => {
  for (const { name, first } of others) await register(shop, name, first);
  for (const { name, first } of owners) {
    await register(shop, name);
    for (const [place, stay] of first.entries())
      assert.ok(!(await passes(t, name, stay)) || place > 0);
  }

  async function assertPassing(stays: (person: Person) => Stay[], floor: number) {
    const passed = [];
    for (const owner of owners) {
      for (const stay of stays(owner)) passed.push(await passes(t, owner.name, stay));
    }
    assert.ok(passed.includes(true), 'no order from a browser was confirmed by its movement');
    // Three people can't show a rate, so everybody else orders too.
    for (const other of others) {
      for (const stay of stays(other)) passed.push(await orders(shop, other.name, stay));
    }
    const count = passed.filter(Boolean).length;
    t.diagnostic(`${count} of ${passed.length} orders needed no code`);
    assert.ok(count >= floor * passed.length, `${passed}`);
  }
  await assertPassing(({ later }) => later.slice(0, 1), 0.55);

  const { page } = await site.visit(t, `sample/shopkeeper.html#${shop.shopkeeperKey}`);
  await page.getByText('The general model, on 30 accounts').waitFor();
  await press(page, 'Calibrate');
  await page.getByText('Calibrated on 30 accounts').waitFor();
  assert.match(await page.getByRole('row', { name: 'Owners accepted' }).innerText(), /%.*was/s);
  await assertPassing(({ later }) => later.slice(1), 0.8);
});

test('a takeover after an absence is asked for the code', { skip }, async (t) => {
  const pass = hastenedClock(t);
  for (const owner of owners) {
    // An account of its own, since a template refuses the movement that it has seen.
    const name = `${owner.name}, away`;
    await register(shop, name, owner.first);
    const page = await arrive(t, name, owner.later[0] as Stay);
    await follow(page, 'Seed order');
    pass(90_000);
    await page.evaluate('{ const { now } = Date; Date.now = () => now() + 90_000; }');
    await browse(page, (draw().later[0] as Stay).events);
    const answered = page.waitForResponse('**/api/order');
    await placeOrder(page);
    assert.equal((await (await answered).json()).ask?.strict, 'absence');
    await page.getByLabel('The code that we sent you').waitFor();
    await page.context().close();
  }
});
