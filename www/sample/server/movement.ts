// All that this server does with Cursorprint. Call each inside a transaction, with the customer as
// read in it: two requests that began from one template would lose one's update.
import type { Match, Matcher, Refusal } from 'cursorprint/server';
import type { Question } from '../protocol.ts';
import { Problem } from './http.ts';
import type { Customer, Records } from './records.ts';

export class Movement {
  constructor(
    private readonly matcher: Matcher,
    private readonly records: Records,
  ) {}

  enrol(customer: Customer, sample: string): void {
    if (!customer.agreedAt) throw new Problem(403, 'You have not agreed to this.');
    if (customer.template) throw new Problem(409, 'Your hand is remembered already.');
    let template: Uint8Array;
    try {
      template = this.matcher.enrol(Buffer.from(sample, 'base64'));
    } catch (error) {
      throw new Problem(422, `That could not be remembered: ${(error as Refusal).message}.`);
    }
    this.records.setTemplate(customer, template);
  }

  /** Why to ask for the password, or nothing if the movement is the customer's. */
  question(customer: Customer, sample: string): Question | undefined {
    if (!customer.template) return { because: 'not-enrolled', reason: null };
    const cohort = this.records.cohort(customer);
    let match: Match;
    try {
      match = this.matcher.verify(Buffer.from(sample, 'base64'), customer.template, { cohort });
    } catch {
      // A missing or damaged sample proves nothing, and must not keep the owner from ordering.
      return { because: 'undecided', reason: 'unreadable' };
    }
    this.records.setTemplate(customer, match.template);
    if (match.decision === 'accept') return undefined;
    return {
      because: match.decision === 'reject' ? 'rejected' : 'undecided',
      reason: match.reason,
    };
  }
}
