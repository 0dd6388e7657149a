// Generated from the Rust types by `cargo test --lib`.
import type { Against, Measurement, ModelId, Rates } from './results.ts';

/**
 * Why a check asks, or does not.
 */
export type CheckReason = "recognised" | "proven" | "shadow" | "not-agreed" | "first-proof" | "awaiting-proof" | "too-many-failures" | "no-sample" | "bad-sample" | "touch-only" | "still-learning" | "too-little-movement" | "too-little-since-absence" | "unfamiliar-conditions" | "unsupported-model" | "inconclusive" | "new-setup" | "unlike" | "hand-changed" | "replayed" | "scripted" | "forged";

/**
 * Whether an action needs a second proof, and why. Only `ask` belongs in the visitor's browser.
 */
export type Check = { 
/**
 * Whether to get a second proof.
 */
ask: boolean, 
/**
 * What `ask` would be outside shadow mode.
 */
wouldAsk: boolean, 
/**
 * Why, for a program.
 */
reason: CheckReason, 
/**
 * Why, for support staff.
 */
explanation: string, 
/**
 * Whether this is an earlier answer, given again.
 */
repeated: boolean, 
/**
 * The impostor whom it held against. After an absence that is `anyone`, whatever was asked for.
 */
against: Against, 
/**
 * The share of those impostors to let in.
 */
falseAccept: number, 
/**
 * Whether the computer had been left alone since the sign-in's last accept or proof.
 */
afterAbsence: boolean, 
/**
 * Seconds of activity that the sign-in had gathered.
 */
seconds: number, 
/**
 * The score, if the movement was judged.
 */
score: number | null, 
/**
 * The score from which it is accepted.
 */
threshold: number | null, 
/**
 * The hand's evidence, as a log-likelihood ratio.
 */
hand: number | null, 
/**
 * The computer's evidence, likewise.
 */
computer: number | null, 
/**
 * The id of the set-up that the movement was most like.
 */
setup: string | null, 
/**
 * Identifies the model in use.
 */
model: ModelId, 
/**
 * When it was decided, in Unix milliseconds.
 */
at: number, 
/**
 * The first eight hexadecimal digits of the SHA-256 of the sign-in.
 */
signIn: string, 
/**
 * The action, or its first hundred characters.
 */
action: string, 
/**
 * Whether a proof has been given for it since.
 */
proven: boolean, };

/**
 * What a second proof has taught the guard.
 */
export type Proof = { 
/**
 * Whether the sign-in's movement was enrolled.
 */
enrolled: boolean, 
/**
 * The id of the set-up that took it.
 */
setup: string | null, 
/**
 * Why none did: `not-agreed`, `not-asked`, `already-proven`, `replayed`, or a refusal's reason.
 */
reason: string | null, };

/**
 * One computer with its mouse or trackpad, as an account knows it.
 */
export type Setup = { 
/**
 * It never changes, and no other set-up of the record gets it.
 */
id: string, 
/**
 * Seconds of activity that are enrolled.
 */
seconds: number, 
/**
 * How many sessions those are from.
 */
sessions: number, 
/**
 * When it was first enrolled, in Unix milliseconds.
 */
firstUsed: number, 
/**
 * When it was last enrolled or accepted.
 */
lastUsed: number, };

/**
 * Where an account stands.
 */
export type Status = { 
/**
 * Whether it has a record.
 */
agreed: boolean, 
/**
 * The activity that must still be enrolled before any movement can be accepted.
 */
secondsNeeded: number, 
/**
 * Why every new check asks at present, if it does.
 */
asks: CheckReason | null, };

/**
 * What came of calibrating.
 */
export type Adoption = { 
/**
 * Whether the site's own space decides from now on. If not, the shipped model does, though
 * more strictly against anyone if the accounts pass each other too often.
 */
adopted: boolean, 
/**
 * The shipped model's rates on the site's accounts; `null` with too few of them.
 */
before: Measurement | null, 
/**
 * The rates of the site's model, on accounts that were left out of its fit.
 */
after: Measurement | null, };

/**
 * The measured rates at one asked-for share of impostors.
 */
export type RatesAt = { 
/**
 * The share.
 */
falseAccept: number, 
/**
 * How many accounts had enough movement to be measured.
 */
accounts: number, 
/**
 * Against anyone.
 */
anyone: Rates, 
/**
 * Against impostors at their own computers.
 */
remote: Rates, };

/**
 * The checks of all accounts that still agree, and the model's rates on them.
 */
export type GuardReport = { 
/**
 * How many accounts agree.
 */
accounts: number, 
/**
 * How many more have a record that can't be opened.
 */
unreadable: number, 
/**
 * Their checks, without the repeated ones.
 */
checks: number, 
/**
 * Those that needed no second proof.
 */
saved: number, 
/**
 * The second proofs that were given.
 */
proofs: number, 
/**
 * How many checks asked, for each reason. `shadow` counts those that would have been saved.
 */
reasons: { [key in CheckReason]?: number }, 
/**
 * Identifies the model in use.
 */
model: ModelId, 
/**
 * Whether that is the site's own. It has then learnt from these accounts, which flatters it.
 */
calibrated: boolean, 
/**
 * What it does at a `falseAccept` of 0.1%, 1% and 5%.
 */
rates: Array<RatesAt>, };
