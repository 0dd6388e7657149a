import type { Verdict } from './results.ts';
import type { Person, Progress } from './types.ts';

export interface CursorprintEventMap {
  /** `verdict()`, after `push()` and up to four times a second while the mouse moves. */
  verdict: CustomEvent<Verdict>;
  /** `progress()`, at the same times and when touch input is first seen. */
  progress: CustomEvent<Progress>;
  /** Who is enrolled, when that changes. */
  people: CustomEvent<Person[]>;
}

type Name = keyof CursorprintEventMap;
type Listener<K extends Name> = ((event: CursorprintEventMap[K]) => void) | EventListenerObject;

/** An `EventTarget` with typed events, which works nothing out for events that nobody wants. */
export class Emitter extends EventTarget {
  readonly #wanted = new Set<Name>();

  override addEventListener<K extends Name>(
    type: K,
    listener: Listener<K> | null,
    options?: boolean | AddEventListenerOptions,
  ): void {
    this.#wanted.add(type);
    super.addEventListener(type, listener as EventListener, options);
  }

  override removeEventListener<K extends Name>(
    type: K,
    listener: Listener<K> | null,
    options?: boolean | EventListenerOptions,
  ): void {
    super.removeEventListener(type, listener as EventListener, options);
  }

  protected emit<K extends Name>(type: K, detail: () => CursorprintEventMap[K]['detail']): void {
    if (this.#wanted.has(type)) this.dispatchEvent(new CustomEvent(type, { detail: detail() }));
  }
}
