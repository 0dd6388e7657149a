// The guard's calls. Every rule is in the wasm, which says what it needs of the store.
import init, { type Call, Warden } from '#server';
import { bytes, type Check as Checker, flag, isA, options, refuse, text } from './arguments.ts';
import { serverWasm, shippedModel } from './files.ts';
import type { Adoption, Check, GuardReport, Proof, Setup, Status } from './guard-results.ts';
import type { Store } from './guard-store.ts';
import { loadFile, loadWasm, source, wasmSource } from './loading.ts';
import { POLICY } from './matching.ts';
import type { Against } from './results.ts';
import type { Source, WasmSource } from './types.ts';

export interface GuardOptions {
  store: Store;
  /** Whether every check asks, and only records what it would have said. */
  shadow?: boolean;
  /** The share of impostors to let in; 0.01 by default. */
  falseAccept?: number;
  /** Only for people who all use one computer, as at a kiosk. */
  sameComputer?: boolean;
  /** The time in Unix milliseconds; `Date.now` by default. */
  now?: () => number;
  /** The model to start from; by default, the `model.cpm` beside the script. */
  model?: Source;
  /** The wasm, where it does not lie beside the script. */
  wasm?: WasmSource;
}

export interface CheckOptions {
  /** The impostor to guard against; `anyone` by default. */
  against?: Against;
}

/** A request's body, as it came. */
type Body = Uint8Array | ArrayBuffer | null | undefined;

type Need =
  | ['get', ...Parameters<Store['get']>]
  | ['swap', ...Parameters<Store['swap']>]
  | ['keys']
  | ['done', unknown];

type Reply = { value?: Uint8Array; isWon?: boolean; keys?: string[] };

/** In UTF-8, half a surrogate pair would become U+FFFD, and two names one. */
const name: Checker<string> = (what, value) =>
  /\p{Surrogate}/u.test(text(what, value)) ? refuse(what, 'well-formed Unicode') : `${value}`;

/** A visitor chooses the body, and a parser may make anything of it, so none is an error. */
function body(sample: unknown): Uint8Array {
  const isBytes = isA('Uint8Array', sample) || isA('ArrayBuffer', sample);
  return isBytes ? bytes('sample', sample) : new Uint8Array(sample == null ? 0 : 1);
}

const aStore: Checker<Store> = (what, value) =>
  ['get', 'swap', 'keys'].every((call) => typeof Object(value)[call] === 'function')
    ? (value as Store)
    : refuse(what, 'an object with get, swap and keys, such as sqlStore makes');

const aClock: Checker<() => number> = (what, value) =>
  typeof value === 'function' ? (value as () => number) : refuse(what, 'a function');

/**
 * Says when to ask for a second proof, and learns each account's movement from those proofs. Any
 * number of guards can share a store. If that fails, a call rejects with its error.
 */
export class Guard {
  readonly #warden: Warden;
  readonly #store: Store;
  readonly #now: () => number;

  private constructor(warden: Warden, store: Store, now: () => number) {
    this.#warden = warden;
    this.#store = store;
    this.#now = now;
  }

  /** Loads the wasm and the model, and the site's own model if the store holds one. */
  static async open(given: GuardOptions): Promise<Guard> {
    const {
      shadow = false,
      sameComputer = false,
      now = () => Date.now(),
      ...rest
    } = options(given, {
      store: aStore,
      shadow: flag,
      falseAccept: POLICY.falseAccept,
      sameComputer: flag,
      now: aClock,
      model: source,
      wasm: wasmSource,
    });
    const store = aStore('store', rest.store);
    await loadWasm(init, rest.wasm, serverWasm);
    const model = await loadFile('model', rest.model, shippedModel, (file) => file);
    const guard = new Guard(new Warden(model, shadow, rest.falseAccept, sameComputer), store, now);
    await guard.#run(guard.#warden.open());
    return guard;
  }

  /** Notes consent, without which nothing is kept. It never changes a record that exists. */
  async agree(account: string, given?: { template?: Body }): Promise<{ created: boolean }> {
    const { template } = options(given, {
      template: (what, value) => (value === null ? undefined : bytes(what, value)),
    });
    return this.#run(this.#warden.agree(name('account', account), template));
  }

  /** Keeps a sign-in's movement for its next check. */
  async observe(account: string, signIn: string, sample: Body): Promise<{ kept: boolean }> {
    const who = [name('account', account), name('signIn', signIn)] as const;
    return this.#run(this.#warden.observe(...who, body(sample)));
  }

  /** Decides whether an action needs a second proof. `action` names one thing, such as an order. */
  async check(
    account: string,
    signIn: string,
    action: string,
    sample: Body,
    given?: CheckOptions,
  ): Promise<Check> {
    const { against } = options(given, { against: POLICY.against });
    return this.#run(this.#warden.check(...names(account, signIn, action), body(sample), against));
  }

  /** Notes that the proof for an action was given, and enrols the sign-in's movement. */
  async proven(account: string, signIn: string, action: string, sample?: Body): Promise<Proof> {
    return this.#run(this.#warden.proven(...names(account, signIn, action), body(sample)));
  }

  /** The computers that the account is known at. */
  async setups(account: string): Promise<Setup[]> {
    return this.#run(this.#warden.setups(name('account', account)));
  }

  /** The account's latest checks, the newest first. */
  async checks(account: string): Promise<Check[]> {
    return this.#run(this.#warden.checks(name('account', account)));
  }

  /** Whether the account has agreed, and whether a check of it could be accepted now. */
  async status(account: string): Promise<Status> {
    return this.#run(this.#warden.status(name('account', account)));
  }

  /** Removes a set-up's movement. */
  async revoke(account: string, id: string): Promise<{ revoked: boolean }> {
    return this.#run(this.#warden.revoke(name('account', account), text('id', id)));
  }

  /** Erases all that is kept of the account. */
  async withdraw(account: string): Promise<{ erased: boolean }> {
    return this.#run(this.#warden.withdraw(name('account', account)));
  }

  /** Deletes what has expired, and learns the site's own model afresh. It blocks for seconds. */
  async calibrate(): Promise<Adoption> {
    return this.#run(this.#warden.calibrate());
  }

  /** The proofs saved, the reasons for asking, and the measured rates. */
  async report(): Promise<GuardReport> {
    return this.#run(this.#warden.report());
  }

  async #run<Answer>(call: Call): Promise<Answer> {
    try {
      for (let reply: Reply = {}; ; ) {
        const now = this.#now.call(undefined);
        if (!Number.isFinite(now)) refuse('what now gives', 'a number of milliseconds');
        const need = call.step(reply.value, reply.isWon ?? false, reply.keys ?? [], now) as Need;
        if (need[0] === 'done') return need[1] as Answer;
        reply = await meet(need, this.#store);
      }
    } finally {
      call.free();
    }
  }
}

function names(account: string, signIn: string, action: string) {
  return [name('account', account), name('signIn', signIn), name('action', action)] as const;
}

async function meet(need: Need, store: Store): Promise<Reply> {
  if (need[0] === 'get') {
    const value = await store.get(need[1]);
    return value == null ? {} : { value: bytes('what store.get gives', value) };
  }
  if (need[0] === 'swap') {
    return { isWon: flag('what store.swap gives', await store.swap(need[1], need[2], need[3])) };
  }
  const keys: string[] = [];
  for await (const key of store.keys()) keys.push(text('each of store.keys', key));
  return { keys };
}
