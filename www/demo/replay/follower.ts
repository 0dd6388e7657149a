import { type CursorEvent, Cursorprint, type LoadOptions } from 'cursorprint';
import { downloaded } from '../parts/downloaded';

/** A recogniser that has seen a recording up to some time, however it got there. */
export class Follower {
  /** How many events it has seen. */
  count = 0;

  private constructor(
    readonly cursorprint: Cursorprint,
    readonly events: CursorEvent[],
  ) {}

  static async load(model: LoadOptions['model'], events: CursorEvent[], gallery?: Uint8Array) {
    const cursorprint = await downloaded(Cursorprint.load({ model, store: false }));
    if (gallery) await cursorprint.importGallery(gallery);
    return new Follower(cursorprint, events);
  }

  /** The recogniser after every event up to `time`, and none later. */
  at(time: number): Cursorprint {
    // Evidence expires after minutes without an event, as while a replay is paused.
    const expired = this.cursorprint.progress().seconds === 0;
    if (expired || (this.events[this.count - 1]?.time ?? -Infinity) > time) {
      this.cursorprint.reset();
      this.count = 0;
    }
    const from = this.count;
    for (let next = this.events[from]; next && next.time <= time; next = this.events[this.count]) {
      this.count += 1;
    }
    this.cursorprint.push(this.events.slice(from, this.count));
    return this.cursorprint;
  }
}
