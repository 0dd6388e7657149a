// `cursorprint/server`, with simulated people.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Collector } from 'cursorprint/collect';
import { Matcher } from 'cursorprint/server';
import { beginning, scripted, simulated, stretches } from '../support/data.ts';
import { having, SITE_MODEL, sampleOf } from './in-node.ts';

const matcher = await Matcher.load({ model: SITE_MODEL });
const [owner, later] = [simulated(0, 'long'), simulated(0, 'short')];
const template = matcher.enrol(await sampleOf(owner.events));
const probe = await sampleOf(later.events, 'recent');

test('the owner is accepted and another is rejected, against either impostor', async () => {
  const stranger = await sampleOf(simulated(1, 'short').events, 'recent');
  for (const against of [undefined, 'anyone', 'remote'] as const) {
    const results = [probe, stranger].map((sample) =>
      matcher.verify(sample, template, { against }),
    );
    assert.deepEqual(
      results.map(({ decision }) => decision),
      ['accept', 'reject'],
    );
    assert.equal(results[0]?.newSetup, false);
    assert.match(`${results[0]?.model}`, /^[0-9a-f]{8}$/);
  }
});

test('the template that comes back knows the sample, and learns unless it is told not to', () => {
  const after = (learn?: boolean) => matcher.verify(probe, template, { learn }).template;
  const sessions = [after(), after(false)].map((it) => matcher.inspect(it).sessions);
  assert.deepEqual(sessions, [2, 1]);
  assert.equal(matcher.verify(probe, after(false)).reason, 'replayed');
});

test('a refusal has its reason', async () => {
  const sample = await sampleOf(scripted());
  assert.throws(() => matcher.enrol(sample), { reason: 'scripted' });
});

test('an absence between two samples shows, however often the page looked at its clock', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: 0 });
  const before = { sample: await sampleOf(owner.events), receivedAt: 0 };
  const collector = await Collector.load();
  t.mock.timers.tick(65_000);
  const origin = Date.now() - Number(later.events[0]?.time);
  for (const events of stretches(beginning(later.events, 40), 0.25)) {
    t.mock.timers.setTime(origin + Number(events.at(-1)?.time));
    collector.push(events);
  }
  const after = { sample: collector.sample({ span: 'session' }), receivedAt: Date.now() };
  const { seconds } = matcher.verify(matcher.join([before, after]), template);
  assert.ok(Math.abs(seconds - collector.progress().seconds) < 0.01, `${seconds} s were joined`);
});

test('short visits are joined, enrolled and inspected', async () => {
  const visits = await Promise.all(
    stretches(owner.events, 10)
      .slice(0, 3)
      .map((events) => sampleOf(events)),
  );
  const arrivals = visits.map((sample, place) => ({ sample, receivedAt: 10_000 * place }));
  const [short, whole] = [1, 3].map((count) =>
    matcher.inspect(matcher.enrol(matcher.join(arrivals.slice(0, count)))),
  );
  assert.ok(
    Number(short?.secondsNeeded) >= 15 &&
      Math.abs(Number(short?.firstUsed) - Date.now()) < 3_600_000,
  );
  assert.deepEqual([whole?.secondsNeeded, whole?.sessions, whole?.setups], [0, 1, 1]);
  const dated = arrivals.map((it) => ({ ...it, receivedAt: new Date(it.receivedAt) }));
  assert.deepEqual(matcher.join(dated), matcher.join(arrivals));
  assert.throws(() => matcher.join([{ sample: probe, receivedAt: Date.now() / 1000 }]), /seconds/);
  assert.throws(
    () => matcher.join([{ sample: probe, receivedAt: Number.NaN }]),
    /samples\[0\].receivedAt/,
  );
});

test('templates teach a model that holds nobody, and that a page can load', async () => {
  const shipped = await Matcher.load();
  const samples = await Promise.all(
    Array.from({ length: 10 }, (_, person) =>
      Promise.all(
        stretches(simulated(person, 'long').events, 60)
          .slice(0, 3)
          .map((events) => sampleOf(events)),
      ),
    ),
  );
  const templates = samples.map(([first, ...others]) =>
    others.reduce(
      (own, sample) => shipped.enrol(sample, own, { force: true }),
      shipped.enrol(first as Uint8Array),
    ),
  );
  const { model, report } = shipped.calibrate(templates);
  assert.deepEqual(report.before, shipped.measure(templates));
  const { ownersAccepted, impostorsAccepted } = report.after.remote;
  assert.ok(Number(ownersAccepted.rate) > 0.8);
  assert.equal(report.before.remote.ownersAccepted.claims, 30);
  assert.ok(Number(impostorsAccepted.rate) <= 0.02 && impostorsAccepted.interval[1] > 0);

  const site = await Matcher.load({ model });
  const [before, after] = [shipped, site].map((one) => one.verify(probe, template));
  assert.deepEqual(
    [after?.score, after?.threshold, after?.model],
    [before?.score, before?.threshold, report.after.model],
  );
  assert.equal(site.verify(probe, template, { against: 'remote' }).decision, 'accept');
  assert.deepEqual((await having([], { model })).model.people, []);
  assert.throws(() => shipped.calibrate(templates.slice(0, 7)), /at least 8/);
  assert.throws(() => shipped.measure([template, probe]), /templates\[1\]/);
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

test('damaged bytes get a clear error, and the matcher goes on working', () => {
  const error = (message: RegExp) => ({ name: 'Error', message });
  assert.throws(() => matcher.verify(probe.slice(0, -1), template), error(/sample/));
  assert.throws(() => matcher.verify(probe, template.slice(0, -1)), error(/template/));
  assert.throws(() => matcher.verify(new Uint8Array(50_000_000), template), /sample/);
  assert.equal(matcher.verify(probe, template).decision, 'accept');
});
