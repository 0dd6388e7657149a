import type { CursorEvent, Cursorprint } from 'cursorprint';
import { strToU8, zipSync } from 'fflate';
import type { Kept, Piece } from './keeping';

/** The pause that stands between two goes at a task, each of which has a clock of its own. */
const PAUSE_MS = 1000;

/** `CODE/TASK.csv` for each task that was begun: a recording, with a column that names the task. */
export function archiveOf(
  { code, pieces }: Omit<Kept, 'saved'>,
  recorder: Cursorprint,
): Uint8Array<ArrayBuffer> {
  const files = [...new Set(pieces.map(({ task }) => task))].map((task) => {
    const events = joined(pieces.filter((piece) => piece.task === task));
    const [header, ...rows] = csvOf(events, recorder).trimEnd().split('\n');
    const lines = [`${header},task`, ...rows.map((row) => `${row},${task}`), ''];
    return [`${code}/${task}.csv`, strToU8(lines.join('\n'))];
  });
  return new Uint8Array(zipSync(Object.fromEntries(files)));
}

/** The recorder is between tasks, so it holds nothing that is not kept. */
function csvOf(events: CursorEvent[], recorder: Cursorprint): string {
  try {
    recorder.push(events);
    return recorder.recordingCsv();
  } finally {
    recorder.reset();
  }
}

function joined(pieces: Piece[]): CursorEvent[] {
  const all: CursorEvent[] = [];
  for (const go of new Set(pieces.map((piece) => piece.go))) {
    const last = all.at(-1);
    if (last && 'x' in last) all.push({ time: last.time, kind: 'interrupt', width: last.width });
    const start = last ? last.time + PAUSE_MS : 0;
    for (const event of pieces.flatMap((piece) => (piece.go === go ? piece.events : [])))
      all.push({ ...event, time: start + event.time });
  }
  return all;
}
