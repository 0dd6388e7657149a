import { signal } from '@preact/signals';
import { attempt } from '../../package/attempt';
import { messageOf } from '../../package/message';
import { spelt } from './code';
import { Keeping, type Kept, type Piece, PREFIX } from './keeping';
import { fragmentOf, type Study, type Task } from './link';

/** The way through a study of whoever is at this tab. It goes on in memory where storage fails. */
export class Participation {
  /** `null` until they have agreed. */
  readonly kept = signal<Kept | null>(null);
  /** Why a reload would lose what they did, if it would. */
  readonly unstored = signal<string | null>(null);
  readonly #keeping: Keeping;
  /** Where the tab notes whose turn it is. Anybody else has to give a code to see anything. */
  readonly #turn: string;

  constructor(readonly study: Study) {
    this.#keeping = new Keeping(fragmentOf(study), () => this.#forget());
    this.#turn = PREFIX + fragmentOf(study);
  }

  async resume(): Promise<void> {
    const code = attempt(() => sessionStorage.getItem(this.#turn));
    this.kept.value = code ? await this.#keeping.resume(code).catch(() => null) : null;
    if (!this.kept.value) this.#endTurn();
  }

  async agree(code: string): Promise<void> {
    this.kept.value = await this.#keeping.begin(code).catch((error) => {
      this.unstored.value = messageOf(error);
      return { code: spelt(code), pieces: [], saved: 0 };
    });
    attempt(() => sessionStorage.setItem(this.#turn, code));
  }

  /** Takes in what other tabs have kept under the code, and says whether that could be done. */
  async catchUp(): Promise<boolean> {
    const before = this.kept.peek();
    const stored =
      before && !this.unstored.peek() && (await this.#keeping.read(before.code).catch(() => null));
    // Storage must not take the place of movement that only this tab has.
    if (!stored || this.unstored.peek() || this.kept.peek() !== before) return false;
    this.kept.value = stored;
    return true;
  }

  add(piece: Piece): void {
    const kept = this.kept.peek();
    if (!kept) return;
    this.kept.value = { ...kept, pieces: [...kept.pieces, piece] };
    this.#keeping.add(piece).catch((error) => {
      if (this.kept.peek()) this.unstored.value ??= messageOf(error);
    });
  }

  /** How much of a task is done, from 0 to 1. */
  share(task: Task): number {
    const pieces = this.kept.value?.pieces.filter((piece) => piece.task === task) ?? [];
    return Math.min(pieces.reduce((sum, { seconds }) => sum + seconds, 0) / this.study.seconds, 1);
  }

  get nextTask(): Task | undefined {
    return this.study.tasks.find((task) => this.share(task) < 1);
  }

  /** The tasks with movement that is in no file yet. */
  get unsavedTasks(): Task[] {
    const { pieces = [], saved } = this.kept.value ?? {};
    return [...new Set(pieces.slice(saved).map(({ task }) => task))];
  }

  noteSaved(): void {
    const kept = this.kept.peek();
    if (!kept) return;
    this.kept.value = { ...kept, saved: kept.pieces.length };
    // If this is not stored, the worst that follows is a needless warning.
    this.#keeping.noteSaved(kept.pieces.length).catch(() => {});
    if (!this.nextTask) this.#endTurn();
  }

  /** Leaves the recordings under their code, and shows nothing of them. */
  handOver(): void {
    this.#keeping.close();
    this.#forget();
  }

  withdraw(): Promise<void> {
    this.#forget();
    return this.#keeping.erase();
  }

  #endTurn(): void {
    attempt(() => sessionStorage.removeItem(this.#turn));
  }

  #forget(): void {
    this.#endTurn();
    this.kept.value = null;
    this.unstored.value = null;
  }
}
