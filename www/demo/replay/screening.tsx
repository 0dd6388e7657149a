import type { Verdict } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Evidence } from '../parts/evidence';
import { useJob } from '../parts/job';
import { Panel } from '../parts/layout';
import { Measurements } from '../parts/measurements';
import { Failure } from '../parts/notice';
import { Ranking } from '../parts/ranking';
import { Trail } from '../parts/trail';
import { FORCED_GUESS, isExplained, verdictOf } from '../parts/verdict';
import { Convergence, verdictsOver } from './convergence';
import { Follower } from './follower';
import { Waiting } from './picker';
import { usePlayer } from './player';
import type { Recording } from './recording';
import { Transport } from './transport';

async function prepare({ events, models, gallery }: Recording) {
  const [ours, paper] = await Promise.all([
    Follower.load(models.ours, events, gallery),
    models.paper ? Follower.load(models.paper, events) : null,
  ]);
  return { ours, paper, verdicts: verdictsOver(ours) };
}

export function Screening({ recording }: { recording: Recording }) {
  const job = useJob(() => prepare(recording), [recording]);
  if (job.value) return <Screen recording={recording} {...job.value} />;
  if (job.state.value.status === 'failed')
    return <Failure job={job} title="The model did not load." />;
  return <Waiting />;
}

type Props = { recording: Recording } & Awaited<ReturnType<typeof prepare>>;

function Screen({ recording, ours, paper, verdicts }: Props) {
  const { events, frame, user } = recording;
  const [revealed, setRevealed] = useState(false);
  const player = usePlayer(events);
  const untouched = player.elapsed.value === 0 && !player.ended;
  const time = untouched ? -Infinity : player.time;
  const cursorprint = ours.at(time);
  const verdict = verdictOf(cursorprint);
  const papers = paper && verdictOf(paper.at(time));
  const forced = cursorprint.model.set === 'paper';
  const marked = revealed ? user : null;
  return (
    <>
      <div class="split">
        <div class="stack">
          <div class="plate">
            <Trail
              events={events}
              count={ours.count}
              keep={player.ended ? undefined : 3000}
              fresh={player.ended ? undefined : 150}
              frame={frame}
              pointer
              label="The recorded path of the pointer"
            />
            {recording.simulated && <span class="tag">Simulated</span>}
            {untouched && (
              <button
                type="button"
                class="button primary large"
                tabIndex={-1}
                onClick={() => player.play()}
              >
                Play the recording
              </button>
            )}
          </div>
          <Transport player={player}>
            <Convergence
              verdicts={verdicts}
              played={player.elapsed.value / player.duration}
              named={verdict.decision}
            />
          </Transport>
          <p class="small wide">
            The timeline’s height shows how far the first choice stood out. It is grey where that
            name was not given.
          </p>
        </div>
        <div class="stack sidebar">
          <Panel title={forced ? FORCED_GUESS : 'Cursorprint says'} name="ours">
            {!forced && <p class="answer">{answer(verdict)}</p>}
            <Ranking verdict={verdict} marked={marked} />
            {isExplained(verdict) && <Evidence {...verdict} />}
          </Panel>
          {papers && (
            <Panel title={FORCED_GUESS} name="paper">
              <Ranking verdict={papers} marked={marked} places={3} />
            </Panel>
          )}
          <div class="stack reveal">
            <button
              type="button"
              class="button"
              disabled={user === null}
              onClick={() => setRevealed(!revealed)}
            >
              {revealed ? 'Hide who it was' : 'Reveal who it was'}
            </button>
            <p role="status">
              {user === null && <span class="small">This recording does not say whose it is.</span>}
              {marked !== null && (
                <>
                  It was <strong>{marked}</strong>.{' '}
                  {judged(marked, cursorprint.model.people, verdict, papers)}
                </>
              )}
            </p>
          </div>
        </div>
      </div>
      <Panel title="What it has measured">
        <Measurements paper={cursorprint.features('paper')} full={cursorprint.features('full')} />
      </Panel>
    </>
  );
}

const NO_NAME = {
  scripted: 'A script, not a hand',
  replayed: 'A copy of what it was taught',
  'too-little-movement': 'Too early to say',
  forged: 'Not real movement',
  'touch-only': 'No mouse was used',
  'hand-changed': 'No clear match',
  stranger: 'No clear match',
  inconclusive: 'No clear match',
  'unsupported-model': 'A ranking only',
  'unfamiliar-conditions': 'Unfamiliar conditions',
};

function answer({ decision, reason }: Verdict): string {
  return decision ?? NO_NAME[reason ?? 'stranger'];
}

function judged(user: string, known: string[], ours: Verdict, papers: Verdict | null): string {
  if (!known.includes(user) && !ours.candidates.some((each) => each.user === user))
    return 'The model never met them, so the right answer is no name.';
  const first = (verdict: Verdict) => verdict.candidates[0]?.user === user;
  if (!papers) return first(ours) ? 'It ranks them first.' : 'It does not rank them first.';
  if (first(ours))
    return first(papers) ? 'Both rank them first.' : 'Only Cursorprint ranks them first.';
  return first(papers) ? 'Only the paper’s method ranks them first.' : 'Neither ranks them first.';
}
