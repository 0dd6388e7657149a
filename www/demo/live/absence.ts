import type { Cursorprint, Progress } from 'cursorprint';
import { useLayoutEffect, useState } from 'preact/hooks';

/** A fresh start is news for this much movement. */
const NEWS_SECONDS = 5;

/** Starts the round again after an absence, since the library counts nothing from before one. */
export function useFreshStarts(cursorprint: Cursorprint) {
  const [starts, setStarts] = useState({ count: 0, isNew: false });
  useLayoutEffect(() => {
    const watching = new AbortController();
    let [count, gathered] = [0, cursorprint.progress().enrolment];
    const follow = ({ detail: { enrolment, seconds } }: CustomEvent<Progress>) => {
      if (!cursorprint.running) return;
      const wasAway = enrolment < gathered;
      gathered = wasAway ? 0 : enrolment;
      if (wasAway) {
        count += 1;
        cursorprint.reset();
      }
      if (count > 0) setStarts({ count, isNew: wasAway || seconds < NEWS_SECONDS });
    };
    cursorprint.addEventListener('progress', follow, watching);
    return () => watching.abort();
  }, [cursorprint]);
  return starts;
}
