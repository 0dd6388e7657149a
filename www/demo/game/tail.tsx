import type { CursorEvent, Cursorprint } from 'cursorprint';
import { useEffect, useState } from 'preact/hooks';
import { Trail } from '../parts/trail';

const TAIL_EVENTS = 120;

/** The last of the trail, following the pointer. */
export function Tail({ cursorprint }: { cursorprint: Cursorprint }) {
  const [tail, setTail] = useState<CursorEvent[]>([]);
  useEffect(() => {
    let seen = 0;
    let frame = requestAnimationFrame(function draw() {
      const news = cursorprint.recording(seen);
      seen += news.length;
      if (news.length > 0) setTail((old) => [...old, ...news].slice(-TAIL_EVENTS));
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, [cursorprint]);
  return <Trail events={tail} fresh={TAIL_EVENTS / 3} />;
}
