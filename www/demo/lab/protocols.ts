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
    'Owner or impostor?',
    'Trains nothing. Makes an account from two minutes of each person, and counts the owners and impostors whom the page’s model lets in.',
  ],
  [
    'visits',
    'Owner or impostor, over time',
    'Counts owners and impostors too, but builds each account up over short visits, as a real site would.',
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
export function labelsUnder({ protocol }: StudyOptions, { labels }: Inspection): string[] {
  if (protocol !== 'cross-session') return [];
  return Object.keys(labels).filter((label) => (labels[label]?.length ?? 0) > 1);
}

/** The strictest protocol that the data allows, and the matrix where it has several tasks. */
function fitting({ claimed, sessions, anonymous, users }: Inspection): StudyOptions {
  const repeated = sessions - anonymous > users ? 'cross-session' : 'paper';
  return { ...defaultsOf(claimed > 0 ? 'balabit' : repeated), seed: 0, clean: false, by: 'task' };
}

/** Whether the study is of the page's own model, and trains none. */
export function measuresModel({ protocol }: StudyOptions): boolean {
  return protocol === 'claims' || protocol === 'visits';
}

/** The visitor's choices over those that fit the data, without a label that does not apply. */
export function optionsFor(inspection: Inspection, chosen: Partial<StudyOptions>): StudyOptions {
  const { by, ...options } = { ...fitting(inspection), ...chosen };
  return { ...options, by: labelsUnder(options, inspection).find((label) => label === by) };
}
