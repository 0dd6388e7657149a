import { download } from '../parts/download';
import { Evidence } from '../parts/evidence';
import { counted } from '../parts/format';
import { Bar, Panel, ViewHead } from '../parts/layout';
import { Measurements } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { frameOf, Trail } from '../parts/trail';
import { FORCED_GUESS, isExplained } from '../parts/verdict';
import { headline, type Judge } from './headline';
import { NextSteps } from './next-steps';
import { TEACHING_SECONDS } from './pace';
import { guessesOnly, ownModel } from './recogniser';
import type { Enrolment, Result } from './round';

function judge(): Judge {
  if (guessesOnly.value) return 'paper';
  return ownModel.value ? 'own' : 'shipped';
}

export function RoundResult({ result }: { result: Result }) {
  const { events, verdict, enrolment } = result;
  const { title, text } = headline(result, judge());
  return (
    <>
      <ViewHead title={title}>{text}</ViewHead>
      <NextSteps result={result} />
      <div class="split">
        <div class="stack">
          <div class="plate">
            <Trail events={events} frame={frameOf(events)} label="The path of your pointer" />
            {events.length === 0 && <p>No mouse or trackpad moved.</p>}
          </div>
          <div class="row">
            <button
              type="button"
              class="button"
              disabled={events.length === 0}
              onClick={() => download('cursorprint-recording.csv', result.csv, 'text/csv')}
            >
              Save as CSV
            </button>
            <p class="small">Each dot is one report from your mouse. The large ones are clicks.</p>
          </div>
        </div>
        <div class="stack sidebar">
          {enrolment ? <Learned enrolment={enrolment} /> : <Matches result={result} />}
        </div>
      </div>
      <Panel
        title={`What it measured in ${counted(Math.round(verdict.seconds), 'second')} of movement`}
      >
        <Measurements paper={result.paper} full={result.full} />
      </Panel>
    </>
  );
}

function Learned({ enrolment }: { enrolment: Enrolment }) {
  if (enrolment.outcome !== 'learned') {
    return (
      <Panel title="What it keeps">
        <p>Nothing of this round.</p>
      </Panel>
    );
  }
  return (
    <Panel title="What it keeps">
      <p class="answer">{counted(Math.round(enrolment.seconds), 'second')}</p>
      <Bar share={Math.min(enrolment.seconds / TEACHING_SECONDS, 1)} ink="hand" />
      <p class="small">
        That much movement, as sums: how fast, how curved, how long each click. The trail itself is
        not stored.
      </p>
    </Panel>
  );
}

/** Every panel here reads the one verdict that the headline reads. */
function Matches({ result: { verdict, taught } }: { result: Result }) {
  const { decision, reason } = verdict;
  if (guessesOnly.value) {
    return (
      <Panel title={FORCED_GUESS} name="ours">
        <Ranking verdict={verdict} />
      </Panel>
    );
  }
  const unnamed = reason === null || reason === 'stranger' ? 'No match' : 'Cannot say';
  return (
    <>
      <Panel title={decision === null ? 'Nearest, but not named' : 'The match'} name="ours">
        <Ranking verdict={verdict} />
        {decision === null && verdict.candidates.length > 0 && (
          <p class="small">Somebody is always nearest. That is a resemblance, and no more.</p>
        )}
      </Panel>
      {isExplained(verdict) && (
        <Panel title="What the match rests on">
          <Evidence {...verdict} />
          <p class="small">
            Your hand shapes each reach and click. Your computer adds its own rhythm: how often and
            how finely it reports the mouse.
          </p>
        </Panel>
      )}
      {taught.length > 0 && (
        <Panel title="The people you taught it" name="checks">
          <ul class="people">
            {taught.map((name) => (
              <li key={name}>
                <span>Is this {name}?</span>
                <strong>{name === decision ? 'Yes' : unnamed}</strong>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
