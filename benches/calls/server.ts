// Every call of `cursorprint/server`, in Node.
import { Collector, type CursorEvent } from 'cursorprint/collect';
import { Matcher } from 'cursorprint/server';
import { stretches } from '../../tests/e2e/support/data.ts';
import { printRows, SIZES, session, templates, timed } from './inputs.ts';

const [collector, matcher] = await Promise.all([Collector.load(), Matcher.load()]);

function sampleOf(events: CursorEvent[]): Uint8Array {
  collector.reset();
  collector.push(events);
  return collector.sample({ span: 'session' });
}

const [long, force] = [session(SIZES.minutes[1]), { force: true }];
const arrivals = stretches(long, 6).map((events, place) => ({
  sample: sampleOf(events),
  receivedAt: 6000 * place,
}));

await printRows('Server', async (size) => {
  const template = stretches(long, 60)
    .slice(0, SIZES.minutes[size])
    .reduce((own: Uint8Array | null, it) => matcher.enrol(sampleOf(it), own, force), null);
  if (!template) throw new Error('nothing was enrolled');
  const [sample, accounts] = [sampleOf(session(1)), templates(SIZES.accounts[size])];
  const visit = arrivals.slice(0, SIZES.samples[size]);
  return [
    ['load', 'minutes', false, await timed(() => Matcher.load())],
    ['enrol', 'minutes', false, await timed(() => matcher.enrol(sample, template, force))],
    ['verify', 'minutes', false, await timed(() => matcher.verify(sample, template))],
    ['inspect', 'minutes', false, await timed(() => matcher.inspect(template))],
    ['join', 'samples', true, await timed(() => matcher.join(visit))],
    ['measure', 'accounts', true, await timed(() => matcher.measure(accounts))],
    ['calibrate', 'accounts', true, await timed(() => matcher.calibrate(accounts))],
  ];
});
