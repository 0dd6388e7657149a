import type { Recorder, Movement as Sample } from '#embed';
import type { Session } from './session.ts';

/** Movement that is set aside when an enrolment is asked for, while storage takes its time. */
export interface Movement {
  sample(): Sample;
  /** It was enrolled, so it is never enrolled again, nor evidence for itself. */
  spend(): void;
}

/** Hands out a session's movement so that no two enrolments get the same. */
export class Movements {
  readonly #session: Session<Recorder>;
  #lastSpent = -1;

  constructor(session: Session<Recorder>) {
    this.#session = session;
  }

  setAside(recent: boolean): Movement {
    const take = () => ({
      sample: this.#session.recorder.movement(recent),
      epoch: this.#session.epoch,
    });
    let taken = take();
    let spent = false;
    return {
      sample: () => {
        // An enrolment that was asked for just before this one has used it.
        if (!spent && taken.epoch <= this.#lastSpent) taken = take();
        return taken.sample;
      },
      spend: () => {
        spent = true;
        this.#lastSpent = taken.epoch;
        // After a reset, the recorder holds other movement.
        if (taken.epoch !== this.#session.epoch) return;
        this.#session.recorder.spend();
        this.#session.epoch += 1;
      },
    };
  }
}
