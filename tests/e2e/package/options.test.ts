// Plain JavaScript can pass anything. Each slip is named, and changes nothing.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cursorprint } from 'cursorprint';
import { Collector } from 'cursorprint/collect';
import { Matcher } from 'cursorprint/server';
import { SITE } from '../../../scripts/paths.ts';
import { simulated } from '../support/data.ts';
import { having, sampleOf } from './in-node.ts';

type Slip = [method: string, args: unknown[], message: RegExp];

const PAPER = join(SITE, 'simulated/paper.cpm');
const { events } = simulated(0, 'long');

async function assertRefuses(target: object, slips: Slip[]): Promise<void> {
  for (const [method, args, message] of slips) {
    const call = async () => Reflect.apply(Reflect.get(target, method), target, args);
    await assert.rejects(call, message, `${method} ${JSON.stringify(args)}`);
  }
}

const LOADING: Slip[] = [
  ['load', ['/x.cpm'], /options must be an object/],
  ['load', [new URL('file:///x.cpm')], /options must be an object/],
  ['load', [{ acrosPages: true }], /acrosPages is no option/],
  ['load', [{ wasm: 7 }], /wasm must be/],
];

const STORING: Slip[] = [
  ['load', [{ store: null }], /store must be/],
  ['load', [{ store: '' }], /store must be/],
  ['load', [{ acrossPages: 'yes' }], /acrossPages must be true or false/],
  ['load', [{ acrossPages: true, store: false }], /acrossPages must be used with a store/],
  ['forget', ['shop'], /options must be an object with any of: store/],
  ['forget', [undefined], /options must be an object/],
  ['forget', [{ store: undefined }], /store must be/],
  ['forget', [{ name: 'a' }], /name is no option/],
];

test('load() and the static forget() name a wrong option', async () => {
  await assertRefuses(Matcher, [...LOADING, ['load', [{ model: null }], /model must be/]]);
  await assertRefuses(Collector, [
    ...LOADING,
    ...STORING,
    ['load', [{ model: 'x' }], /model is no/],
  ]);
  await assertRefuses(Cursorprint, [
    ...LOADING,
    ...STORING,
    ['load', [{ model: PAPER, store: 'a', acrossPages: true }], /must be off for a paper model/],
    ['load', [{ record: 1 }], /record must be true or false/],
    ['load', [{ model: new Float32Array(4) }], /model must be/],
    ['load', [{ model: 'absent.cpm' }], /the model absent.cpm: .*no such file/],
  ]);
});

test("an instance's calls name a wrong argument, and change nothing", async () => {
  const cursorprint = await having(events);
  await cursorprint.enrol('a');
  cursorprint.push(simulated(0, 'short').events);
  const state = async () => [cursorprint.progress(), await cursorprint.exportGallery()];
  const before = await state();
  const move = { time: 1e9, kind: 'move', x: 1, y: 1 };
  await assertRefuses(cursorprint, [
    ['push', [[move, { ...move, x: '3' }]], /event 1 needs a number as x/],
    ['push', [[move, { ...move, kind: 'press' }]], /event 1 has an unknown kind/],
    ['push', [[move, { time: 1e300, kind: 'leave' }]], /out of range/],
    ['push', [[null]], /event 0/],
    ['push', [move], /events must be a list/],
    ['start', [], /needs a page; elsewhere, use push/],
    ['features', ['all'], /set must be 'paper' or 'full'/],
    ['sample', ['session'], /options must be an object/],
    ['sample', [{ span: 'day' }], /span must be/],
    ['verdict', [{ top: -1 }], /top must be/],
    ['verdict', [{ among: 'everyone' }], /among must be/],
    ['verdict', [{ falseAccept: 0.1 }], /falseAccept is no option/],
    ['verify', ['nobody'], /nobody/],
    ['verify', [], /name must be a string/],
    ['verify', ['a', { falseAccept: 1 }], /falseAccept must be/],
    ['verify', ['a', { falseAccept: Number.NaN }], /falseAccept must be/],
    ['enrol', [7], /name must be a string/],
    ['enrol', [' '], /name/],
    ['enrol', ['a', true], /options must be an object/],
    ['enrol', ['a', { force: 'false' }], /force must be true or false/],
    ['enrol', ['a', { force: true, replace: true }], /only one of replace and force/],
    ['update', ['nobody'], /nobody/],
    ['update', ['a', { force: true }], /no further argument/],
    ['forget', [undefined], /name must be a string/],
    ['forget', ['a', 'b'], /no further argument/],
    ['recording', [], /record: true/],
    ['importGallery', ['text'], /file must be a Uint8Array/],
    ['importGallery', [new Uint8Array(99)], /gallery/],
  ]);
  assert.deepEqual(await state(), before);
});

test("a collector's and a matcher's calls name a wrong argument", async () => {
  await assertRefuses(await Collector.load(), [['forget', [undefined], /no further argument/]]);
  const [matcher, sample] = await Promise.all([Matcher.load(), sampleOf(events)]);
  const template = matcher.enrol(sample);
  await assertRefuses(matcher, [
    ['enrol', ['c2FtcGxl'], /sample must be a Uint8Array/],
    ['enrol', [sample, { replace: true }], /template must be a Uint8Array/],
    ['enrol', [sample, template, { forced: true }], /forced is no option/],
    ['verify', [sample], /template must be a Uint8Array/],
    ['verify', [template, sample], /sample|template/],
    ['verify', [sample, template, { falseAccept: 0 }], /falseAccept must be/],
    ['verify', [sample, template, { cohort: [template] }], /cohort is no option/],
    ['verify', [sample, template, { against: 'thieves' }], /against must be/],
    ['join', [sample], /samples must be an array/],
    ['join', [[{ sample, receivedAt: Number.NaN }]], /samples\[0\].receivedAt/],
    ['calibrate', [[template, null]], /templates\[1\] must be/],
    ['measure', [[template, sample]], /templates\[1\]/],
  ]);
  assert.throws(() => matcher.verify(new Uint8Array(50_000_000), template), /sample/);
  assert.equal(matcher.inspect(template).sessions, 1);
});
