// `cursorprint/server`, with simulated people.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Matcher } from 'cursorprint/server';
import { cli, dice, scripted, simulated, temporaryFolder } from '../support/data.ts';
import { having, SITE_MODEL, sampleOf } from './in-node.ts';

const matcher = await Matcher.load({ model: SITE_MODEL });
const [owner, later] = [simulated(0, 'long'), simulated(0, 'short')];
const template = matcher.enrol(await sampleOf(owner.events));
const probe = await sampleOf(later.events, 'recent');

test('the owner is accepted and another is rejected, with or without a cohort', async () => {
  const stranger = await sampleOf(simulated(1, 'short').events, 'recent');
  const others = await Promise.all(
    [2, 3, 4, 5, 6, 7].map((person) => sampleOf(simulated(person, 'long').events)),
  );
  for (const cohort of [undefined, others.map((sample) => matcher.enrol(sample))]) {
    const decisions = [probe, stranger].map(
      (sample) => matcher.verify(sample, template, { cohort }).decision,
    );
    assert.deepEqual(decisions, ['accept', 'reject']);
  }
});

test('server and browser give the same movement the same score', async (t) => {
  const shipped = await Matcher.load();
  const gaps = [];
  for (const person of [0, 1, 2, 3, 4, 5]) {
    const cursorprint = await having(owner.events, {});
    await cursorprint.enrol('a');
    const { events } = simulated(person, 'short');
    cursorprint.push(events);
    const { score } = shipped.verify(await sampleOf(events, 'recent'), template);
    assert.notEqual(score, 0);
    gaps.push(Math.abs(score - cursorprint.verify('a').score));
  }
  t.diagnostic(`the largest gap is ${Math.max(...gaps)}`);
  assert.ok(Math.max(...gaps) <= 0.05, `${gaps}`);
});

test('a sample that was seen, or its recording at another time and place, is a replay', async () => {
  const seen = matcher.verify(probe, template).template;
  const moved = later.events.map((event) => ({
    ...event,
    time: event.time + 123_456,
    ...('x' in event && { x: event.x + 37, y: event.y + 11 }),
  }));
  for (const sample of [probe, await sampleOf(moved, 'recent'), await sampleOf(owner.events)]) {
    const { decision, reason } = matcher.verify(sample, seen);
    assert.deepEqual([decision, reason], ['reject', 'replayed']);
  }
});

test('a script is neither enrolled nor accepted', async () => {
  const sample = await sampleOf(scripted());
  assert.throws(() => matcher.enrol(sample), { reason: 'scripted' });
  assert.equal(matcher.verify(sample, template).reason, 'scripted');
});

test('a sample is under 4 kB, and a template after 100 more sessions under 32 kB', async (t) => {
  const people = Array.from({ length: 12 }, (_, person) => simulated(person, 'long').events);
  let grown = template;
  for (let session = 0; session < 100; session++) {
    const events = people[session % 12] ?? [];
    const from = 400 * Math.floor(session / 12);
    grown = matcher.enrol(await sampleOf(events.slice(from, from + 3500)), grown, { force: true });
  }
  t.diagnostic(`a sample has ${probe.length} bytes, the template ${grown.length}`);
  assert.ok(probe.length <= 4000 && grown.length > template.length && grown.length <= 32_000);
});

test('damaged bytes get a clear error, and the matcher goes on working', () => {
  const roll = dice(1);
  for (let round = 0; round < 300; round++) {
    const damage = (whole: Uint8Array) => {
      const at = roll(whole.length);
      return round % 2 ? whole.slice(0, at) : whole.with(at, Number(whole[at]) ^ (1 + roll(255)));
    };
    assert.throws(() => matcher.verify(damage(probe), template), {
      name: 'Error',
      message: /sample/,
    });
    assert.throws(() => matcher.verify(probe, damage(template)), {
      name: 'Error',
      message: /template/,
    });
  }
  assert.throws(() => matcher.verify(new Uint8Array(50_000_000), template), /sample/);
  assert.equal(matcher.verify(probe, template).decision, 'accept');
});

test('the command line reads the same samples and templates', () => {
  const folder = temporaryFolder();
  const [sampleFile, templateFile] = [join(folder, 'probe.cps'), join(folder, 'owner.cpt')];
  writeFileSync(sampleFile, probe);
  writeFileSync(templateFile, template);
  const theirs = cli(
    'verify',
    sampleFile,
    '--template',
    templateFile,
    '--model',
    SITE_MODEL,
    '--json',
  );
  assert.ok(Math.abs(JSON.parse(theirs).score - matcher.verify(probe, template).score) < 0.05);
  cli('sample', later.file, '-o', sampleFile);
  assert.equal(matcher.verify(readFileSync(sampleFile), template).decision, 'accept');
});
