// That the Matcher passes the rules of tests/recognition through. The people are simulated.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Collector } from 'cursorprint/collect';
import { Matcher } from 'cursorprint/server';
import { beginning, simulated, stretches } from '../support/data.ts';
import { having, SITE_MODEL, sampleOf, visitsOf } from './in-node.ts';

const [matcher, shipped] = [await Matcher.load({ model: SITE_MODEL }), await Matcher.load()];
const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const template = matcher.enrol(await sampleOf(owner));
const probe = await sampleOf(later, 'recent');

test('a decision follows its options, and comes with a template that knows the sample', async () => {
  const [plain, remote] = [{}, { against: 'remote', learn: false } as const].map((options) =>
    matcher.verify(probe, template, options),
  );
  assert.ok(plain && remote && plain.threshold !== remote.threshold);
  assert.deepEqual([plain.decision, plain.newSetup, plain.model.length], ['accept', false, 8]);
  const sessions = [plain, remote].map((it) => matcher.inspect(it.template).sessions);
  assert.deepEqual(sessions, [2, 1]);
  assert.ok(Math.abs(Number(matcher.inspect(template).firstUsed) - Date.now()) < 3_600_000);
  assert.equal(matcher.verify(probe, remote.template).reason, 'replayed');
  const stranger = await sampleOf(simulated(1, 'short').events);
  assert.throws(() => matcher.enrol(stranger, template), { reason: 'another-hand' });
});

test('an absence between two samples shows, however often the page looked at its clock', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: 0 });
  const before = { sample: await sampleOf(owner), receivedAt: 0 };
  const collector = await Collector.load();
  for (const events of stretches(beginning(later, 40), 0.25)) {
    t.mock.timers.setTime(65_000 + Number(events.at(-1)?.time) - Number(later[0]?.time));
    collector.push(events);
  }
  const after = { sample: collector.sample({ span: 'session' }), receivedAt: new Date() };
  const { seconds } = matcher.verify(matcher.join([before, after]), template);
  assert.ok(Math.abs(seconds - collector.progress().seconds) < 0.01, `${seconds} s were joined`);
});

test('templates are measured, and teach a model that holds nobody and that a page can load', async () => {
  const templates: Uint8Array[] = [];
  for (let person = 0; person < 10; person++) {
    for (const sample of await visitsOf(person))
      templates[person] = shipped.enrol(sample, templates[person], { force: true });
  }
  const { model, report } = shipped.calibrate(templates);
  assert.deepEqual(report.before, shipped.measure(templates));
  assert.equal(report.before.remote.ownersAccepted.claims, 30);
  const { ownersAccepted, impostorsAccepted } = report.after.remote;
  assert.ok(Number(ownersAccepted.rate) > 0.8 && Number(impostorsAccepted.rate) <= 0.02);
  assert.ok(impostorsAccepted.interval[1] > 0);
  assert.equal((await Matcher.load({ model })).verify(probe, template).model, report.after.model);
  assert.deepEqual((await having([], { model })).model.people, []);
});

test('server and browser give the same movement the same score', async () => {
  const cursorprint = await having(owner, {});
  await cursorprint.enrol('a');
  for (const person of [0, 1, 2, 3, 4, 5]) {
    const { events } = simulated(person, 'short');
    cursorprint.reset();
    cursorprint.push(events);
    const { score } = shipped.verify(await sampleOf(events, 'recent'), template);
    assert.ok(score !== 0 && Math.abs(score - cursorprint.verify('a').score) <= 0.05);
  }
});
