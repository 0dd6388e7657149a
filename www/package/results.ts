// Generated from src/verdict.rs by `cargo test --lib`.

/**
 * Why nobody was named, or a claim was refused or left undecided.
 */
export type Reason = "too-little-movement" | "stranger" | "unfamiliar-conditions" | "inconclusive" | "unsupported-model" | "scripted" | "replayed" | "forged" | "touch-only" | "hand-changed";

/**
 * One person that the movement may be from.
 */
export type Candidate = { 
/**
 * Their name.
 */
user: string, 
/**
 * The probability that it is them. What all candidates leave over is a stranger's.
 */
probability: number, 
/**
 * Whether they come from the gallery, and not from the model.
 */
enrolled: boolean, 
/**
 * The hand's evidence, as a log-likelihood ratio; `None` with the paper's features.
 */
hand: number | null, 
/**
 * The computer's evidence, likewise.
 */
computer: number | null, };

/**
 * Who the movement is from.
 */
export type Verdict = { 
/**
 * The person, if one matches well enough.
 */
decision: string | null, 
/**
 * Why there is no decision.
 */
reason: Reason | null, 
/**
 * Seconds of activity behind the verdict.
 */
seconds: number, 
/**
 * The likeliest people, best first; none with too little movement.
 */
candidates: Array<Candidate>, 
/**
 * The first candidate's evidence from the hand.
 */
hand: number | null, 
/**
 * The first candidate's evidence from the computer.
 */
computer: number | null, };

/**
 * The answer to a claim of identity.
 */
export type Decision = "accept" | "reject" | "undecided";

/**
 * Whether the movement is from the person it is claimed to be.
 */
export type Verification = { 
/**
 * Accept, reject or undecided.
 */
decision: Decision, 
/**
 * Why it is undecided, or is rejected whatever its score.
 */
reason: Reason | null, 
/**
 * The pair forest's score, which is roughly a log-likelihood ratio. 0 is no evidence.
 */
score: number, 
/**
 * The score from which the claim is accepted, if the model has one.
 */
threshold: number | null, 
/**
 * Seconds of activity behind the decision.
 */
seconds: number, 
/**
 * The hand's evidence, as a log-likelihood ratio.
 */
hand: number | null, 
/**
 * The computer's evidence, likewise.
 */
computer: number | null, newSetup: boolean, model: string, };

/**
 * One habit, beside the model's people.
 */
export type Trait = { 
/**
 * One of [`crate::observe::traits::NAMES`], which gives the units.
 */
name: string, 
/**
 * Its typical value.
 */
value: number, 
/**
 * The share of the model's people with a lower one.
 */
percentile: number, };

/**
 * "One in N people" matches.
 */
export type Rarity = { 
/**
 * N, never more than the people compared with.
 */
estimate: number, 
/**
 * The low end of its 95% interval.
 */
low: number, 
/**
 * The high end, never more than the people compared with.
 */
high: number, 
/**
 * Whether the interval reaches that limit, so that the truth may be rarer.
 */
capped: boolean, };

/**
 * How many of the model's people could be mistaken for this movement.
 */
export type Exposure = { 
/**
 * How many people it was compared with.
 */
people: number, 
/**
 * By hand and computer together.
 */
overall: Rarity, 
/**
 * By the hand alone.
 */
hand: Rarity, 
/**
 * By the computer alone.
 */
computer: Rarity, };
export type Against = "anyone" | "remote";
export type Inspection = { seconds: number, sessions: number, setups: number, firstUsed: number | null, lastUsed: number | null, secondsNeeded: number, };
export type Rate = { rate: number | null, interval: [number, number], claims: number, };
export type Rates = { ownersAccepted: Rate, ownersRejected: Rate, impostorsAccepted: Rate, };
export type Measurement = { model: string, accounts: number, anyone: Rates, remote: Rates, };
export type Report = { before: Measurement, after: Measurement, };
