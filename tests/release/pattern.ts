// The server's code as the docs print it, for each runtime to run.

import { Matcher } from 'cursorprint/server';
import { sampleOf } from '../e2e/package/in-node.ts';
import { simulated } from '../e2e/support/data.ts';
import { snippet } from '../e2e/support/docs.ts';

const samples = await Promise.all(
  (['long', 'short'] as const).map((length) => sampleOf(simulated(0, length).events)),
);
const [first, later] = samples as [Uint8Array, Uint8Array];

/** `check.js` enrols one sample and decides on another, with the package's own wasm and model. */
export const PATTERN = {
  'pattern.js': snippet('docs/server.md', 'On the server'),
  'check.js': `
    import { afterProof, matcher, needsProof } from './pattern.js';
    export async function check() {
      const [account, order] = [{}, {}];
      afterProof(account, {}, new Uint8Array([${first}]));
      needsProof(account, {}, order, new Uint8Array([${later}]), { against: 'remote' });
      const { seconds } = matcher.inspect(account.template);
      return [order.check.decision, Math.round(seconds), matcher.measure([]).model].join(' ');
    }`,
};

const matcher = await Matcher.load();
const visit = (sample: Uint8Array) => matcher.join([{ sample, receivedAt: 0 }]);
const result = matcher.verify(visit(later), matcher.enrol(visit(first)), { against: 'remote' });
const { seconds } = matcher.inspect(result.template);

/** What `check()` must give: the same as in Node. */
export const AS_IN_NODE = `${result.decision} ${Math.round(seconds)} ${result.model}`;
