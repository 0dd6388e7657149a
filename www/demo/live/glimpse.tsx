import type { Cursorprint } from 'cursorprint';
import { useEffect, useState } from 'preact/hooks';
import { habitOf } from '../parts/traits';

const SECONDS_BETWEEN_HABITS = 12;

/** A habit while the round goes on, and a new one now and then. */
export function Glimpse({ cursorprint }: { cursorprint: Cursorprint }) {
  const [habit, setHabit] = useState<string | null>(null);
  useEffect(() => {
    const watching = new AbortController();
    const told = new Set<string>();
    let due = SECONDS_BETWEEN_HABITS;
    const look = () => {
      const { seconds } = cursorprint.progress();
      const trait = seconds >= due && cursorprint.traits().find(({ name }) => !told.has(name));
      if (!trait) return;
      due = seconds + SECONDS_BETWEEN_HABITS;
      told.add(trait.name);
      setHabit(habitOf(trait, cursorprint.model.people.length));
    };
    cursorprint.addEventListener('progress', look, watching);
    return () => watching.abort();
  }, [cursorprint]);
  if (!habit) return null;
  return (
    <p key={habit}>
      <span class="tag">So far</span> <strong>{habit}</strong>
    </p>
  );
}
