import type { Progress, Verification } from 'cursorprint';
import { byId, setText } from './dom.ts';

const STEPS = ['asking', 'learning', 'checking'] as const;

const UNDECIDED = {
  'too-little-movement': 'Keep browsing: there is too little movement so far.',
  inconclusive: 'The movement so far could be yours or somebody else’s.',
  'unfamiliar-conditions':
    'The shipped model learned from a point-and-click game, and cannot vouch for movement like ' +
    'this. A real site would fit a model to its own pages.',
  'unsupported-model': 'This kind of model cannot verify anybody.',
};

export function showStep(step: (typeof STEPS)[number]): void {
  for (const each of STEPS) byId(each).hidden = each !== step;
  const observing = step !== 'asking';
  byId('erase').hidden = !observing;
  byId('lamp').classList.toggle('on', observing);
  setText('lamp', observing ? 'Observing' : 'Off');
}

export function showProgress({ enrolment }: Progress): void {
  byId<HTMLProgressElement>('enrolment').value = enrolment;
  byId<HTMLButtonElement>('enrol').disabled = enrolment < 1;
  setText('percent', `${Math.floor(enrolment * 100)}%`);
}

export function showVerification(name: string, { decision, reason, seconds }: Verification): void {
  const [headline, explanation] = {
    accept: [`This moves like ${name}`, 'The movement matches what was enrolled.'],
    reject: [`This does not move like ${name}`, 'Somebody else may have the mouse.'],
    undecided: [`Undecided: is this ${name}?`, UNDECIDED[reason ?? 'inconclusive']],
  }[decision] as [string, string];
  byId('result').dataset.decision = decision;
  setText('headline', headline);
  setText('explanation', explanation);
  setText('seconds', seconds.toFixed(0));
}

/** Reports what a button did. That button may be gone, so the keyboard's focus needs a new home. */
export function announce(notice: string): void {
  setText('notice', notice);
  byId('panel-title').focus({ preventScroll: true });
}
