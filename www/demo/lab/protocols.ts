import type { Inspection, Protocol, StudyOptions } from '../worker/protocol';

export const PROTOCOLS: [Protocol, name: string, about: string][] = [
  [
    'cross-session',
    'Cross-session',
    'Trains on each person’s longest session, and tests on their others.',
  ],
  [
    'unseen',
    'Unseen people',
    'Trains on three quarters of the people. The rest are then added without retraining, and tested.',
  ],
  [
    'paper',
    'As in the paper',
    'Trains and tests on parts of the same session, which flatters the result.',
  ],
  [
    'claims',
    'Claims',
    'Trains nothing. Makes an account from two minutes of each person, and counts the owners and impostors whom the page’s model lets in.',
  ],
  [
    'visits',
    'Visits',
    'Counts the same, but builds each account up over many short visits, as a real site would.',
  ],
  [
    'balabit',
    'Balabit',
    'For data laid out as in the Balabit challenge, whose test sessions are marked as the owner’s or an impostor’s.',
  ],
];

/** Each protocol with the features that the command line gives it by default. */
export function defaultsOf(protocol: Protocol) {
  return { protocol, set: protocol === 'paper' ? 'paper' : 'full' } as const;
}

/** The labels, such as `task`, that a matrix can be drawn over. */
export function labelsOf({ labels }: Inspection): string[] {
  return Object.keys(labels).filter((label) => (labels[label]?.length ?? 0) > 1);
}

/** The strictest protocol that the data allows, and the matrix where it has several tasks. */
export function fitting(inspection: Inspection): StudyOptions {
  const { claimed, sessions, anonymous, users } = inspection;
  const repeated = sessions - anonymous > users ? 'cross-session' : 'paper';
  const by = labelsOf(inspection).find((label) => label === 'task');
  return { ...defaultsOf(claimed > 0 ? 'balabit' : repeated), seed: 0, clean: false, by };
}

/** Whether the study is of the page's own model, and trains none. */
export function measuresModel({ protocol }: StudyOptions): boolean {
  return protocol === 'claims' || protocol === 'visits';
}

/** Whether there is a new model to keep afterwards. */
export function givesModel(options: StudyOptions): boolean {
  return !measuresModel(options) || options.calibrate === true;
}

/** Which further choices a protocol and its features take. */
export function takes(options: StudyOptions) {
  return {
    impostors: measuresModel(options),
    calibrate: options.protocol === 'visits',
    by: options.protocol === 'cross-session',
    families: !measuresModel(options) && options.set === 'full',
  };
}

/** The options without those that the form remembers but does not show. */
export function shownOf(options: StudyOptions): StudyOptions {
  const { circumstance, against, calibrate, sameComputer, by, without, ablate, ...always } =
    options;
  const taken = takes(options);
  return {
    ...always,
    ...(taken.impostors && { circumstance, against }),
    ...(taken.calibrate && calibrate && { calibrate, sameComputer }),
    ...(taken.by && { by }),
    ...(taken.families && { without, ablate }),
  };
}
