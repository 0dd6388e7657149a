// The entry `cursorprint/server`.
import init, { Verifier } from '#server';
import { bytes, type Check, options, refuse, share } from './arguments.ts';
import { serverWasm, shippedModel } from './files.ts';
import { loadFile, loadWasm, source } from './loading.ts';
import { DEFAULT_FALSE_ACCEPT, enrolFlags } from './matching.ts';
import type { Verification } from './results.ts';
import type { EnrolOptions, Source } from './types.ts';

export type { Refusal } from './types.ts';
export type { EnrolOptions, Source, Verification };

export interface MatcherOptions {
  /** By default, the `model.cpm` beside the script. */
  model?: Source;
  /** The wasm, where it does not lie beside the script. */
  wasm?: Source;
}

export interface MatchOptions {
  /** The share of impostors to let in; 0.01 by default. */
  falseAccept?: number;
  /** Six or more other people's templates, which make the decision surer. */
  cohort?: Uint8Array[];
}

export interface Match extends Verification {
  /** Store it in place of the one given, whatever the decision: it remembers this sample. */
  template: Uint8Array;
}

const templates: Check<Uint8Array[]> = (name, value) =>
  Array.isArray(value)
    ? Array.from(value, (template, index) => bytes(`${name}[${index}]`, template))
    : refuse(name, 'an array of templates');

/** Enrols and verifies a page's samples. It keeps nothing: templates are bytes for you to store. */
export class Matcher {
  readonly #verifier: Verifier;

  private constructor(verifier: Verifier) {
    this.#verifier = verifier;
  }

  /** Loads the wasm and the model. Rejects with the address and the cause. */
  static async load(given?: MatcherOptions): Promise<Matcher> {
    const { model, wasm } = options(given, { model: source, wasm: source });
    await loadWasm(init, wasm, serverWasm);
    return loadFile('model', model, shippedModel, (file) => new Matcher(new Verifier(file)));
  }

  /**
   * A new template, or the given one with one more session. Throws a `Refusal` for movement that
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
    const checked = options(given, { falseAccept: share, cohort: templates });
    const { falseAccept = DEFAULT_FALSE_ACCEPT, cohort = [] } = checked;
    const files = [bytes('sample', sample), bytes('template', template)] as const;
    return this.#verifier.verify(...files, falseAccept, cohort, Date.now());
  }
}
