// Which orders get the stricter check, which holds even for somebody at the owner's own computer.
import type { Question } from '../protocol.ts';
import type { Visitor } from './accounts.ts';
import type { Database } from './database.ts';

const LARGE_ORDER_PACKETS = 4;
const ABSENCE_MS = 60_000;

export class Policy {
  constructor(private readonly database: Database) {}

  /** Somebody is at the computer. The server's clock judges, so a page that keeps quiet gains nothing. */
  notePresence({ signIn }: Visitor): void {
    const sql = `UPDATE sessions SET wasAbsent = wasAbsent OR ?1 - presentAt >= ?2, presentAt = ?1
      WHERE tokenHash = ?3`;
    this.database.query(sql, Date.now(), ABSENCE_MS, signIn);
  }

  /** The owner has been shown to be there, by a code or by the stricter check. */
  noteOwner({ signIn }: Visitor): void {
    const sql = 'UPDATE sessions SET wasAbsent = 0, presentAt = ? WHERE tokenHash = ?';
    this.database.query(sql, Date.now(), signIn);
  }

  strictness(visitor: Visitor, packets: string[]): Question['strict'] {
    this.notePresence(visitor);
    const sql = 'SELECT 1 FROM sessions WHERE tokenHash = ? AND wasAbsent';
    if (this.database.query(sql, visitor.signIn).length > 0) return 'absence';
    return packets.length >= LARGE_ORDER_PACKETS ? 'large' : null;
  }
}
