// A guard's work, for each runtime to do.

import { Guard, sqlStore } from 'cursorprint/server';
import { sqliteQuery } from '../e2e/guard/databases.ts';
import { first, later } from '../e2e/guard/service.ts';

/** Enrols one sample and decides on another, with the package's own wasm and model. */
const STORY = `
  const account = crypto.randomUUID();
  await guard.agree(account);
  await guard.check(account, 'monday', 'order', new Uint8Array([${first}]));
  await guard.proven(account, 'monday', 'order');
  const check = await guard.check(account, 'tuesday', 'order', new Uint8Array([${later}]), { against: 'remote' });
  const [{ seconds }] = await guard.setups(account);
  return [check.reason, Math.round(seconds), check.model].join(' ');`;

/** `check(store)` keeps its records in memory unless it is given a store. */
export const PATTERN = {
  'check.js': `
    import { Guard } from 'cursorprint/server';
    const values = new Map();
    const inMemory = {
      get: async (key) => values.get(key),
      swap: async (key, expected, value) => \`\${values.get(key)}\` === \`\${expected}\` && !!values.set(key, value),
      keys: () => values.keys(),
    };
    export async function check(store = inMemory) {
      const guard = await Guard.open({ store });
      ${STORY}
    }`,
};

const tell = new Function('guard', `return (async () => { ${STORY} })()`);

/** What `check()` must give: the same as in Node. */
export const AS_IN_NODE: string = await tell(await Guard.open({ store: sqlStore(sqliteQuery()) }));
