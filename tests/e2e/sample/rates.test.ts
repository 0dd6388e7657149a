// How often the shop's own server code asks real people for a code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openShop } from '../../../www/sample/server/shop.ts';
import { needsData } from '../support/data.ts';
import { everybody, order, register } from './customers.ts';
import { hastenedClock, newFile } from './shop.ts';

const { skip } = needsData('tasks.tar.xz');
const people = skip ? [] : await everybody();

function share(orders: { isAsked: boolean }[]) {
  const passed = orders.filter(({ isAsked }) => !isAsked).length;
  const rate = passed / orders.length;
  return { rate, text: `${passed} of ${orders.length} (${(100 * rate).toFixed(1)}%)` };
}

for (const [model, floor] of [
  ['shipped', 0.55],
  ['calibrated', 0.8],
] as const) {
  test(`with the ${model} model, most later orders need no code, and hardly any thief's`, {
    skip,
  }, async (t) => {
    const shop = await openShop(newFile());
    t.after(() => shop.close());
    const pass = hastenedClock(t);
    const inShop = <T>(work: () => T) => shop.database.transaction(work);
    for (const { name, first } of people) {
      inShop(() => {
        register(shop, name);
        for (const stay of first) assert.ok(order(shop, name, stay, pass).giveCode());
      });
      assert.deepEqual(
        shop.checkout
          .orders(shop.accounts.named(name) ?? assert.fail())
          .map((it) => it.confirmedBy),
        ['code', 'code', 'code'],
      );
    }
    if (model === 'calibrated') await shop.model.calibrate();

    // Each round, everybody tries every other account, and then orders from their own.
    const rounds = [0, 1, 2].map((round) =>
      inShop(() => {
        const visiting = people.flatMap(({ name, later }) => {
          const stay = later[round];
          return stay ? [{ name, stay }] : [];
        });
        const thieves = visiting.flatMap(({ name, stay }) =>
          people
            .filter((victim) => victim.name !== name)
            .map((victim) => {
              const tried = order(shop, victim.name, stay);
              tried.leave();
              return tried;
            }),
        );
        const owners = visiting.map(({ name, stay }) => {
          const own = order(shop, name, stay, pass);
          own.giveCode();
          return own;
        });
        return { thieves, owners };
      }),
    );
    const owners = rounds.flatMap((round) => round.owners);
    const figures = {
      ordinary: share(owners.filter(({ isOrdinary }) => isOrdinary)),
      'ordinary, on the fourth visit': share(rounds[0]?.owners.filter((it) => it.isOrdinary) ?? []),
      'after an absence': share(owners.filter(({ isOrdinary }) => !isOrdinary)),
      thieves: share(rounds.flatMap((round) => round.thieves)),
    };
    for (const [name, { text }] of Object.entries(figures)) t.diagnostic(`${name}: ${text}`);
    assert.equal(people.length, 30);
    assert.ok(figures.ordinary.rate >= floor, figures.ordinary.text);
    assert.ok(figures.thieves.rate <= 0.02, figures.thieves.text);
  });
}
