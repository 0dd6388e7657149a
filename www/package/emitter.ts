type Listener<Detail> = ((event: CustomEvent<Detail>) => void) | EventListenerObject;

/** The `detail` of each event in a map of events. */
type Detail<Events, K extends keyof Events> = Events[K] extends CustomEvent<infer D> ? D : never;

/** An `EventTarget` with typed events, which works nothing out for events that nobody wants. */
export class Emitter<Events> extends EventTarget {
  readonly #wanted = new Set<string>();

  override addEventListener<K extends keyof Events & string>(
    type: K,
    listener: Listener<Detail<Events, K>> | null,
    options?: boolean | AddEventListenerOptions,
  ): void {
    this.#wanted.add(type);
    super.addEventListener(type, listener as EventListener, options);
  }

  override removeEventListener<K extends keyof Events & string>(
    type: K,
    listener: Listener<Detail<Events, K>> | null,
    options?: boolean | EventListenerOptions,
  ): void {
    super.removeEventListener(type, listener as EventListener, options);
  }

  /** Whether an event of this type, or of any, has had a listener. */
  protected wants(type?: keyof Events & string): boolean {
    return type ? this.#wanted.has(type) : this.#wanted.size > 0;
  }

  protected emit(type: keyof Events & string, detail?: () => unknown): void {
    if (this.wants(type)) this.dispatchEvent(new CustomEvent(type, { detail: detail?.() }));
  }
}
