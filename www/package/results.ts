// Generated from the Rust types by `cargo test --lib`.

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
 * The likeliest people, best first, and so whoever is named first; none with too little movement.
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
 * Identifies a model: its file's checksum, written as eight hexadecimal digits.
 */
export type ModelId = string;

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
 * The forest's score, which is roughly a log-likelihood ratio. 0 is no evidence.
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
computer: number | null, 
/**
 * Whether the movement comes from a computer or a device that the template lacks.
 */
newSetup: boolean, 
/**
 * Identifies the model that decided.
 */
model: ModelId, };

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

/**
 * The impostor whom a false-accept rate is to hold against.
 */
export type Against = "anyone" | "remote";

/**
 * What a template holds.
 */
export type Inspection = { 
/**
 * Seconds of activity.
 */
seconds: number, 
/**
 * How many sessions those are from.
 */
sessions: number, 
/**
 * How many computers or devices it keeps apart.
 */
setups: number, 
/**
 * When the first dated session was added, in Unix milliseconds.
 */
firstUsed: number | null, 
/**
 * When the last was.
 */
lastUsed: number | null, 
/**
 * The activity that it lacks before it can decide.
 */
secondsNeeded: number, };

/**
 * A share of claims.
 */
export type Rate = { 
/**
 * From 0 to 1; `None` with too few claims to tell.
 */
rate: number | null, 
/**
 * Its 95% interval, which allows for an account's claims going alike.
 */
interval: [number, number], 
/**
 * How many claims there were.
 */
claims: number, };

/**
 * How claims went against one kind of impostor.
 */
export type Rates = { 
/**
 * Each session that a template holds apart, claiming the rest of it.
 */
ownersAccepted: Rate, 
/**
 * The same claims.
 */
ownersRejected: Rate, 
/**
 * Each part, claiming other accounts.
 */
impostorsAccepted: Rate, };

/**
 * A model's rates on some accounts.
 */
export type Measurement = { 
/**
 * The model.
 */
model: ModelId, 
/**
 * How many accounts were used.
 */
accounts: number, 
/**
 * With the default policy.
 */
anyone: Rates, 
/**
 * Against impostors at their own computers.
 */
remote: Rates, };

/**
 * The rates on a site's templates.
 */
export type Report = { 
/**
 * With the model that was given.
 */
before: Measurement, 
/**
 * With the new one, each claimant being left out of its space. They did set its thresholds.
 */
after: Measurement, 
/**
 * Whether the site's was better. If not, the new model judges as the old one did, except that
 * it is stricter against anyone where the accounts pass each other too often.
 */
adopted: boolean, };
