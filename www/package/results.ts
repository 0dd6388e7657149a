/** The two parts of the evidence, as log-likelihood ratios; `null` for a paper model. */
export interface Evidence {
  hand: number | null;
  computer: number | null;
}

export interface Candidate extends Evidence {
  user: string;
  probability: number;
  /** From the gallery, and not one of the model's people. */
  enrolled: boolean;
}

/** Who is moving the mouse. The evidence is the first candidate's. */
export interface Verdict extends Evidence {
  /** A name, or `null` with a `reason`. */
  decision: string | null;
  reason: 'too-little-movement' | 'stranger' | 'unfamiliar-conditions' | 'unsupported-model' | null;
  seconds: number;
  /** Most likely first. Ranked even for a stranger; empty for too little movement. */
  candidates: Candidate[];
}

/** Whether one person is moving the mouse. */
export interface Verification extends Evidence {
  decision: 'accept' | 'reject' | 'undecided';
  /** Why it is undecided. */
  reason:
    | 'too-little-movement'
    | 'unfamiliar-conditions'
    | 'inconclusive'
    | 'unsupported-model'
    | null;
  score: number;
  threshold: number | null;
  seconds: number;
}

/** One habit, such as `speed` or `click-hold`. */
export interface Trait {
  name: string;
  value: number;
  /** From 0 to 1, among the model's people. */
  percentile: number;
}

/** "About one in `estimate` people", with its interval. */
export interface Rarity {
  estimate: number;
  low: number;
  high: number;
  /** The people measured are too few to show anything rarer. */
  capped: boolean;
}

/** How rare the session's movement is among the model's `people`. */
export interface Exposure {
  people: number;
  overall: Rarity;
  hand: Rarity;
  computer: Rarity;
}
