import type { Inspection, Protocol, StudyOptions } from '../worker/protocol';

export const PROTOCOLS: [Protocol, name: string, about: string][] = [
  [
    'paper',
    'Paper',
    'Trains and tests on parts of the same session, as the paper did. This flatters the result.',
  ],
  [
    'cross-session',
    'Cross-session',
    'Trains on each person’s longest session, and tests on their others.',
  ],
  ['unseen', 'Unseen', 'Fits on three quarters of the people, then enrols and tests the rest.'],
  ['claims', 'Claims', 'Fits nothing. Measures whom the page’s own model lets into each account.'],
  [
    'balabit',
    'Balabit',
    'Scores labelled test sessions against the account that they claim to be.',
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

/** Which further choices a protocol and its features take. */
export function takes({ protocol, set }: StudyOptions) {
  return {
    circumstance: protocol === 'claims',
    by: protocol === 'cross-session',
    families: protocol !== 'claims' && set === 'full',
  };
}

/** The options without those that the form remembers but does not show. */
export function shownOf(options: StudyOptions): StudyOptions {
  const { circumstance, by, without, ablate, ...always } = options;
  const taken = takes(options);
  return {
    ...always,
    ...(taken.circumstance && { circumstance }),
    ...(taken.by && { by }),
    ...(taken.families && { without, ablate }),
  };
}
