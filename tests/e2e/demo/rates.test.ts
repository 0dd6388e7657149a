// The page's own rules for ending a round and for naming, over every newcomer and without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { CursorEvent, Cursorprint } from 'cursorprint';
import { PACKAGE } from '../../../scripts/paths.ts';
import { searching, teachingShare } from '../../../www/demo/live/pace.ts';
import { verdictOf } from '../../../www/demo/parts/verdict.ts';
import { needsData } from '../support/data.ts';
import { modelWithoutNewcomers, NEWCOMERS, recorded, withPauses, withTaps } from './people.ts';

/** About a quarter of a second of moves, which is how often the page looks. */
const EVENTS_A_LOOK = 15;
const STRANGERS_EACH = 5;

function playUntil(cursorprint: Cursorprint, events: CursorEvent[], share: () => number): void {
  cursorprint.reset();
  for (let from = 0; from < events.length && share() < 1; from += EVENTS_A_LOOK)
    cursorprint.push(events.slice(from, from + EVENTS_A_LOOK));
}

test('rounds name the person who was taught, and no stranger', needsData(), async (t) => {
  const built: typeof import('cursorprint') = await import(
    pathToFileURL(join(PACKAGE, 'cursorprint.js')).href
  );
  const model = readFileSync(modelWithoutNewcomers());
  const cursorprint = await built.Cursorprint.load({ model, store: false });
  const namesAda = (events: CursorEvent[]) => {
    playUntil(cursorprint, events, searching(cursorprint));
    return verdictOf(cursorprint).decision === 'Ada';
  };

  const circumstances = { plainly: (events: CursorEvent[]) => events, withTaps, withPauses };
  for (const [name, edit] of Object.entries(circumstances)) {
    await t.test(name, async (t) => {
      const rounds = NEWCOMERS.map((person) => edit(recorded(person, '1min')));
      let [owners, strangers] = [0, 0];
      for (const [index, person] of NEWCOMERS.entries()) {
        await cursorprint.forget();
        playUntil(cursorprint, edit(recorded(person, '3min')), () => teachingShare(cursorprint, 0));
        await cursorprint.enrol('Ada');
        const [own = [], ...others] = [...rounds, ...rounds].slice(index);
        owners += Number(namesAda(own));
        strangers += others.slice(0, STRANGERS_EACH).filter(namesAda).length;
      }
      const tries = NEWCOMERS.length * STRANGERS_EACH;
      t.diagnostic(
        `${name}: ${owners} of ${NEWCOMERS.length} owners, ${strangers} of ${tries} strangers`,
      );
      assert.ok(owners >= 0.8 * NEWCOMERS.length, `${owners} owners were named`);
      assert.ok(strangers <= 0.02 * tries, `${strangers} strangers were named`);
    });
  }
});
