import { ROLES, TIME_UNITS } from '../files/roles';
import { amount, clock, counted } from '../parts/format';
import { Chapter, Figures, Fold, PAGE, Table, usePages } from '../parts/layout';
import type { Inspection, Reading, SessionSummary } from '../worker/protocol';

const TIME_NAMES = { ...TIME_UNITS, clock: 'Dates or times of day' };

const DROP_REASONS: Record<string, string> = {
  empty: 'empty',
  'no-time': 'without a time',
  'no-position': 'without a position',
  scroll: 'scrolling',
  'repeats-press': 'repeating a press',
  repeated: 'repeating another row',
  'other-device': 'from a touch or a pen',
  'native-drag': 'from a drag and drop',
  'not-mouse': 'not about the mouse',
};

export function InspectionChapter({ inspection }: { inspection: Inspection }) {
  const { users, sessions, events, seconds, rate, flagged, anonymous, skipped } = inspection;
  const dropped = Object.entries(inspection.dropped);
  const figures = {
    People: amount(users),
    Sessions: amount(sessions),
    Events: amount(events),
    Clicks: amount(inspection.kinds.presses),
    Minutes: amount(seconds / 60, seconds < 600 ? 1 : 0),
    'Moves a second': rate === null ? '–' : amount(rate),
    'Rows dropped': amount(dropped.reduce((sum, [, rows]) => sum + rows, 0)),
    'Suspect sessions': amount(flagged),
  };
  return (
    <Chapter
      title="What is in it"
      intro={
        <>
          {inspection.simulated && <span class="tag">Simulated</span>} Format:{' '}
          {inspection.formats.join(', ')}.{' '}
          {dropped.length === 0
            ? 'No row was dropped.'
            : `Rows dropped: ${dropped.map(([why, rows]) => `${amount(rows)} ${DROP_REASONS[why] ?? why}`).join(', ')}.`}{' '}
          {inspection.kinds.presses === 0 && 'It holds no clicks. '}
          {anonymous > 0 &&
            `Nobody is named for ${counted(anonymous, 'session')}, which cannot be studied.`}
        </>
      }
    >
      <Figures of={figures} name="inspection" />
      {inspection.rate_cost && <p class="notice">{inspection.rate_cost}.</p>}
      <div>
        <Readings inspection={inspection} />
        <Sessions
          title="Suspect sessions"
          sessions={inspection.details.filter(({ flags }) => flags.length > 0)}
        />
        <Sessions title="All sessions" sessions={inspection.details} />
        {skipped.length > 0 && (
          <Fold title={`Skipped files (${amount(skipped.length)})`}>
            <ul class="small">
              {skipped.slice(0, PAGE).map(({ file, reason }) => (
                <li key={file}>
                  <code>{file}</code> {reason}
                </li>
              ))}
            </ul>
          </Fold>
        )}
      </div>
    </Chapter>
  );
}

function Readings({ inspection: { readings, kinds } }: { inspection: Inspection }) {
  return (
    <Fold title="How it was read" open data-panel="readings">
      <p class="small">
        It found {counted(kinds.moves, 'move')}, {counted(kinds.presses, 'press', 'presses')} of a
        button and {counted(kinds.releases, 'release')}.
      </p>
      <ul class="small">
        {readings.slice(0, PAGE).map((reading) => (
          <li key={reading.files[0]}>{describe(reading)}</li>
        ))}
      </ul>
    </Fold>
  );
}

function describe({ files, columns, ignored, time_unit }: Reading): string {
  const some = (names: string[]) =>
    names.slice(0, PAGE).join(', ') +
    (names.length > PAGE ? ` and ${amount(names.length - PAGE)} more` : '');
  const roles = columns.map(([name, role]) => `“${name}” as ${ROLES[role].toLowerCase()}`);
  return [
    files.length > 1 ? `${files[0]} and ${amount(files.length - 1)} more.` : `${files[0]}.`,
    roles.length > 0 && `Columns used: ${some(roles)}.`,
    ignored.length > 0 && `Columns ignored: ${some(ignored.map((name) => `“${name}”`))}.`,
    `Times: ${TIME_NAMES[time_unit].toLowerCase()}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const HEADINGS = ['Person', 'Session', 'Events', 'Length', 'Dropped', 'What looks wrong'];

function Sessions({ title, sessions }: { title: string; sessions: SessionSummary[] }) {
  const [shown, more] = usePages(sessions, 'Show more');
  if (sessions.length === 0) return null;
  return (
    <Fold title={`${title} (${amount(sessions.length)})`}>
      <Table title={title}>
        <thead>
          <tr>
            {HEADINGS.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ user, session, events, seconds, dropped, flags }) => (
            <tr key={`${user}/${session}`}>
              <td>{user ?? '–'}</td>
              <td>{session}</td>
              <td>{amount(events)}</td>
              <td>{clock(seconds * 1000)}</td>
              <td>{amount(dropped)}</td>
              <td>{flags.map((it) => `${it.flaw.replace('-', ' ')}: ${it.reason}`).join('; ')}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {more}
    </Fold>
  );
}
