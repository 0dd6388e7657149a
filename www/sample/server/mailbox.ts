import type { Letter } from '../protocol.ts';

/** Stands in for every customer's e-mail or phone. A real shop sends the code there instead. */
export class Mailbox {
  #letters: { letter: Letter; endsAt: number }[] = [];

  send(letter: Letter, endsAt: number): void {
    this.discard(letter.code);
    this.#letters.unshift({ letter, endsAt });
  }

  discard(code: string): void {
    const isKept = (letter: Letter, endsAt: number) => letter.code !== code && endsAt > Date.now();
    this.#letters = this.#letters.filter(({ letter, endsAt }) => isKept(letter, endsAt));
  }

  /** Those whose codes still work, newest first. */
  letters(): Letter[] {
    return this.#letters.filter(({ endsAt }) => endsAt > Date.now()).map(({ letter }) => letter);
  }
}
