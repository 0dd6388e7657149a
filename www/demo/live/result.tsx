import type { Verification } from 'cursorprint';
import { download } from '../parts/download';
import { Evidence } from '../parts/evidence';
import { counted } from '../parts/format';
import { Panel, ViewHead } from '../parts/layout';
import { Measurements } from '../parts/measurements';
import { Ranking } from '../parts/ranking';
import { frameOf, Trail } from '../parts/trail';
import { headline } from './headline';
import { labModel } from './recogniser';
import type { Result } from './round';

export function RoundResult({ result, onAgain }: { result: Result; onAgain: () => void }) {
  const { events, verdict, checks } = result;
  const { title, text } = headline(result, labModel.value !== undefined);
  const [nearest] = verdict.candidates;
  const seconds = counted(Math.round(verdict.seconds), 'second');
  return (
    <>
      <ViewHead title={title}>{text}</ViewHead>
      <div class="split">
        <div class="stack">
          <div class="plate">
            <Trail events={events} frame={frameOf(events)} label="The path of your pointer" />
            {events.length === 0 && <p>The mouse did not move.</p>}
          </div>
          <div class="row">
            <button type="button" class="button primary" onClick={onAgain}>
              Play again
            </button>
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
          <Panel title="Who moves most like you" name="ours">
            <Ranking candidates={verdict.candidates} />
            <p class="small">Even a stranger can get a long bar, by resembling one person most.</p>
          </Panel>
          {nearest && nearest.hand !== null && (
            <Panel title="What the first match rests on">
              <Evidence {...nearest} />
              <p class="small">
                Your hand shapes each reach and click. Your computer adds its own rhythm: how often
                and how finely it reports the mouse.
              </p>
            </Panel>
          )}
          {checks.length > 0 && (
            <Panel title="Asked about one person" name="checks">
              <ul class="people">
                {checks.map(({ name, verification }) => (
                  <li key={name}>
                    <span>Is this {name}?</span>
                    <strong>{answer(verification)}</strong>
                  </li>
                ))}
              </ul>
            </Panel>
          )}
        </div>
      </div>
      <Panel title={`What it measured in ${seconds} of movement`}>
        <Measurements paper={result.paper} full={result.full} />
      </Panel>
    </>
  );
}

const DOUBTS = {
  'too-little-movement': 'Too little movement',
  'unfamiliar-conditions': 'Cannot tell here',
  inconclusive: 'Not sure',
  'unsupported-model': 'This model cannot say',
};

function answer({ decision, reason }: Verification): string {
  if (decision === 'undecided') return DOUBTS[reason ?? 'inconclusive'];
  return decision === 'accept' ? 'Yes' : 'No';
}
