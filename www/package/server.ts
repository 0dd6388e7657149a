// The entry `cursorprint/server`.
import init, { Verifier } from '#server';
import { bytes, flag, isA, options, refuse } from './arguments.ts';
import { serverWasm, shippedModel } from './files.ts';
import { loadFile, loadWasm, source, wasmSource } from './loading.ts';
import { enrolFlags, POLICY } from './matching.ts';
import type { Inspection, Measurement, Report, Verification } from './results.ts';
import type { EnrolOptions, Policy, Source, WasmSource } from './types.ts';

export { type CheckOptions, Guard, type GuardOptions } from './guard.ts';
export type * from './guard-results.ts';
export { type Query, type Store, sqlStore } from './guard-store.ts';
export type { Against, Rate, Rates } from './results.ts';
export type { Refusal } from './types.ts';
export type { EnrolOptions, Inspection, Measurement, Report, Source, Verification };

export interface MatcherOptions {
  /** By default, the `model.cpm` beside the script. */
  model?: Source;
  /** The wasm, where it does not lie beside the script. */
  wasm?: WasmSource;
}

export interface MatchOptions extends Policy {
  /** Whether the template learns from a clear accept; `true` by default. */
  learn?: boolean;
}

/** A sample, and when the server got it: a date, or milliseconds by the server's clock. */
export interface Arrival {
  sample: Uint8Array;
  receivedAt: number | Date;
}

export interface Match extends Verification {
  /** Store it in place of the one given, whatever the decision: it remembers this sample. */
  template: Uint8Array;
}

function list<T>(name: string, value: unknown, each: (name: string, item: unknown) => T): T[] {
  if (!Array.isArray(value)) refuse(name, 'an array');
  return Array.from(value, (item, index) => each(`${name}[${index}]`, item));
}

function arrival(name: string, value: unknown): { sample: Uint8Array; ms: number } {
  const { sample, receivedAt } = Object(value);
  const ms = isA('Date', receivedAt) ? receivedAt.getTime() : receivedAt;
  if (!Number.isFinite(ms)) refuse(`${name}.receivedAt`, 'a number of milliseconds, or a Date');
  return { sample: bytes(`${name}.sample`, sample), ms };
}

/** Enrols and verifies a page's samples. It keeps nothing: templates are bytes for you to store. */
export class Matcher {
  readonly #verifier: Verifier;

  private constructor(verifier: Verifier) {
    this.#verifier = verifier;
  }

  /** Loads the wasm and the model. Rejects with the address and the cause. */
  static async load(given?: MatcherOptions): Promise<Matcher> {
    const { model, wasm } = options(given, { model: source, wasm: wasmSource });
    await loadWasm(init, wasm, serverWasm);
    return loadFile('model', model, shippedModel, (file) => new Matcher(new Verifier(file)));
  }

  /**
   * A new template, or the given one with one more session. Once a template can decide, it takes
   * only movement that it accepts, unless a second proof lets you pass `force`. Throws a `Refusal` for movement that
   * must not be enrolled, and an `Error` for bytes that are no sample or no template.
   */
  enrol(sample: Uint8Array, template?: Uint8Array | null, given?: EnrolOptions): Uint8Array {
    const earlier = template == null ? undefined : bytes('template', template);
    return this.#verifier.enrol(bytes('sample', sample), earlier, Date.now(), ...enrolFlags(given));
  }

  /**
   * Decides whether a sample is from the template's owner. Anything but `accept` is a reason to ask
   * again, and `accept` is no login. Throws for bytes that are no sample or no template.
   */
  verify(sample: Uint8Array, template: Uint8Array, given?: MatchOptions): Match {
    const { against, falseAccept, learn = true } = options(given, { ...POLICY, learn: flag });
    const files = [bytes('sample', sample), bytes('template', template)] as const;
    return this.#verifier.verify(...files, against, falseAccept, learn, Date.now());
  }

  /**
   * One sample from those of one sign-in: the movement since the last absence or change of hand, as
   * of the last arrival. So the last must have come with the request that is to be decided.
   */
  join(samples: Arrival[]): Uint8Array {
    const arrivals = list('samples', samples, arrival);
    const times = Float64Array.from(arrivals, ({ ms }) => ms);
    return this.#verifier.join(
      arrivals.map(({ sample }) => sample),
      times,
    );
  }

  /** What a template holds, and what it still needs before it can decide. */
  inspect(template: Uint8Array): Inspection {
    return this.#verifier.inspect(bytes('template', template));
  }

  /** This model's rates on your accounts, with intervals. Too few claims give no rate. */
  measure(templates: Uint8Array[], given?: { falseAccept?: number }): Measurement {
    const { falseAccept } = options(given, { falseAccept: POLICY.falseAccept });
    return this.#verifier.measure(list('templates', templates, bytes), falseAccept);
  }

  /**
   * A model of your own site, from eight accounts or more, for `load({ model })`. It holds no name
   * and no template. Pass `sameComputer` only if the people all use one computer, as at a kiosk.
   */
  calibrate(
    templates: Uint8Array[],
    given?: { sameComputer?: boolean },
  ): { model: Uint8Array; report: Report } {
    const { sameComputer = false } = options(given, { sameComputer: flag });
    return this.#verifier.calibrate(list('templates', templates, bytes), sameComputer);
  }
}
