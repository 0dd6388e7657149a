import { signal } from '@preact/signals';
import { messageOf } from '../../package/message';
import { Keeping, type Kept, type Piece } from './keeping';
import { fragmentOf, type Study, type Task } from './link';

/** One person's way through a study. It goes on in memory where storage fails. */
export class Participation {
  /** `null` until they have agreed. */
  readonly kept = signal<Kept | null>(null);
  /** Why a reload would lose what they did, if it would. */
  readonly unsaved = signal<string | null>(null);
  readonly #keeping: Keeping;

  constructor(readonly study: Study) {
    this.#keeping = new Keeping(fragmentOf(study), () => this.#forget());
  }

  async resume(): Promise<void> {
    this.kept.value = await this.#keeping.resume().catch(() => null);
  }

  async agree(code: string): Promise<void> {
    this.kept.value = await this.#keeping.begin(code).catch((error) => {
      this.unsaved.value = messageOf(error);
      return { code, pieces: [] };
    });
  }

  add(piece: Piece): void {
    const kept = this.kept.peek();
    if (!kept) return;
    this.kept.value = { ...kept, pieces: [...kept.pieces, piece] };
    this.#keeping.add(piece).catch((error) => {
      if (this.kept.peek()) this.unsaved.value ??= messageOf(error);
    });
  }

  /** How much of a task is done, from 0 to 1. */
  share(task: Task): number {
    const pieces = this.kept.value?.pieces.filter((piece) => piece.task === task) ?? [];
    return Math.min(pieces.reduce((sum, { seconds }) => sum + seconds, 0) / this.study.seconds, 1);
  }

  withdraw(): Promise<void> {
    this.#forget();
    return this.#keeping.erase();
  }

  #forget(): void {
    this.kept.value = null;
    this.unsaved.value = null;
  }
}
