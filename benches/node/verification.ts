// A server's whole verification, beside merely parsing the same 30 s as raw events.
import assert from 'node:assert/strict';
import { Collector, type CursorEvent } from 'cursorprint/collect';
import { Matcher } from 'cursorprint/server';
import {
  beginning,
  dataPath,
  needsData,
  readRecording,
  simulated,
} from '../../tests/e2e/support/data.ts';
import { minute, OURS, print } from '../browser/harness.ts';

const CALLS = 500;

const [collector, matcher] = await Promise.all([Collector.load(), Matcher.load()]);

function sampleOf(events: CursorEvent[]): Uint8Array {
  collector.reset();
  collector.push(events);
  return collector.sample({ span: 'session' });
}

const enrolment = needsData().skip
  ? simulated(0, 'long').events
  : readRecording(dataPath('sapimouse/user2/session_3min.csv'));
const template = matcher.enrol(sampleOf(enrolment));
const { source, events } = minute();
const probe = beginning(events, 30);
const [sample, json] = [sampleOf(probe), JSON.stringify(probe)];
// An early refusal would be quicker than a real decision.
assert.equal(matcher.verify(sample, template).decision, 'accept');

function time(call: () => unknown): number {
  const start = performance.now();
  for (let count = 0; count < CALLS; count++) call();
  return (performance.now() - start) / 1000 / CALLS;
}

const [, ...rounds] = Array.from({ length: 11 }, () => ({
  ours: time(() => matcher.verify(sample, template)),
  peer: time(() => JSON.parse(json)),
}));
const note = `30 s of ${source}: ${sample.length} bytes as a sample, ${json.length} as JSON`;
print({ job: 'server', who: OURS, seconds: rounds.map(({ ours }) => ours), note });
print({ job: 'server', who: 'JSON.parse', seconds: rounds.map(({ peer }) => peer) });
