// The listeners. They are script, since from wasm every property of an event costs a call out.
import { INTERRUPT, LEAVE, MOVE, PRESS, RELEASE } from './packing.ts';

/** A step this long may be a zoom whose `resize` event is still to come. */
const LEAP_PX = 200;

/** After any of these, the next position is no step from the last. */
const PAGE_CHANGES = ['pointerlockchange', 'resize', 'visibilitychange', 'pagehide', 'pageshow'];

export interface EventSink {
  add(timeStamp: number, kind: number, x: number, y: number, width: number): void;
  endStroke(kind: number): void;
}

/** Turns the page's pointer events into the events that models are trained on. */
export class Tracker {
  /** Whether a finger or a pen has been used. */
  sawTouch = false;
  readonly #sink: EventSink;
  #x = 0;
  #y = 0;
  #width = 0;
  /** The buttons whose presses were seen, as in `MouseEvent.buttons`. */
  #held = 0;
  /** Under a pointer lock, positions stand still while the hand moves. */
  #locked = false;

  constructor(sink: EventSink) {
    this.#sink = sink;
  }

  /** Listens on the window in the capture phase, which comes before any `stopPropagation`. */
  listen(signal: AbortSignal): void {
    const on = (type: string, listener: (event: PointerEvent) => void) => {
      addEventListener(type, listener as EventListener, { capture: true, passive: true });
      // Not the option `signal`, which a host's wrapper of `addEventListener` may drop.
      signal.addEventListener('abort', () =>
        removeEventListener(type, listener as EventListener, true),
      );
    };
    const onMouse = (type: string, handle: (event: PointerEvent) => void) =>
      on(type, (event) => this.#isMouse(event) && handle(event));

    // Coalesced events are left alone: the datasets hold one move a frame. While one button is
    // down, the others' presses and releases come as moves.
    onMouse('pointermove', (event) => this.#add(event, this.#held ? this.#kindOf(event) : MOVE));
    // A tap on a Mac's trackpad can be over before it is reported, so that `buttons` is already 0.
    onMouse('pointerdown', (event) => this.#add(event, this.#kindOf(event, true)));
    onMouse('pointerup', (event) => this.#add(event, this.#kindOf(event, false)));
    onMouse('pointerout', (event) => losesSight(event) && this.#endStroke(LEAVE));
    // A native drag has begun, and no release will come.
    onMouse('pointercancel', () => this.#endStroke(INTERRUPT));

    const onChange = ({ isTrusted }: Event) => {
      if (!isTrusted) return;
      this.#endStroke(INTERRUPT);
      this.#measure();
    };
    for (const type of PAGE_CHANGES) on(type, onChange);
    signal.addEventListener('abort', () => this.#endStroke(INTERRUPT));
    this.#measure();
  }

  #isMouse(event: PointerEvent): boolean {
    if (!event.isTrusted) return false;
    const device = event.pointerType;
    if (device === 'mouse') return !this.#locked;
    this.sawTouch ||= device === 'touch' || device === 'pen';
    return false;
  }

  #add(event: PointerEvent, kind: number): void {
    const x = Math.floor(event.clientX);
    const y = Math.floor(event.clientY);
    if (Math.abs(x - this.#x) + Math.abs(y - this.#y) > LEAP_PX) this.#measure();
    this.#x = x;
    this.#y = y;
    this.#sink.add(event.timeStamp, kind, x, y, this.#width);
  }

  #kindOf({ button, buttons }: PointerEvent, isDown?: boolean): number {
    if (button < 0) {
      // A context menu or another window can swallow a release.
      if (this.#held & ~buttons) this.#endStroke(INTERRUPT);
      return MOVE;
    }
    // `button` counts the middle one before the right; `buttons`, and our kinds, the other way.
    const bit = [0, 2, 1][button] ?? button;
    const pressed = isDown ?? (buttons & (1 << bit)) !== 0;
    this.#held = pressed ? this.#held | (1 << bit) : this.#held & ~(1 << bit);
    return (pressed ? PRESS : RELEASE) + Math.min(bit, 2);
  }

  #endStroke(kind: number): void {
    this.#held = 0;
    this.#sink.endStroke(kind);
  }

  /** Reads the viewport's width, which can force a layout and so is not done for every event. */
  #measure(): void {
    this.#locked = Boolean(document.pointerLockElement);
    if (innerWidth === this.#width) return;
    this.#endStroke(INTERRUPT);
    this.#width = innerWidth;
  }
}

/** Whether the pointer went out of the window, or into or out of a frame. */
function losesSight(event: PointerEvent): boolean {
  const isFrame = (target?: EventTarget) => Boolean((target as HTMLIFrameElement)?.contentWindow);
  const to = event.relatedTarget;
  // Unlike `target`, the path reaches into shadow trees.
  return !to || isFrame(to) || isFrame(event.composedPath()[0]);
}
