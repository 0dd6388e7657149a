// The trials that are behind this visitor. They are stored for as long as somebody is remembered.
import { effect, signal } from '@preact/signals';
import { attempt } from '../../package/attempt';
import { TRIALS, type Trial } from './path';
import { people, recogniser } from './recogniser';

const KEY = 'cursorprint-demo:steps';

const stored = () =>
  TRIALS.filter((trial) => attempt(() => localStorage.getItem(KEY))?.includes(trial));

export const passed = signal<Trial[]>(stored());

export function tick(trial: Trial): void {
  passed.value = [...new Set([...stored(), ...passed.value, trial])];
  attempt(() => localStorage.setItem(KEY, passed.value.join()));
}

export function clearTicks(): void {
  passed.value = [];
  attempt(() => localStorage.removeItem(KEY));
}

effect(() => {
  if (recogniser.value && people.value.length === 0) clearTicks();
});
