import type { Candidate, Cursorprint, Reason, Verdict } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Button } from '../parts/controls';
import { Evidence } from '../parts/evidence';
import { useJob } from '../parts/job';
import { Panel } from '../parts/layout';
import { FeatureLists, measure, Readouts } from '../parts/measurements';
import { Failure } from '../parts/notice';
import { nameOf, Ranking } from '../parts/ranking';
import { Trail } from '../parts/trail';
import { FORCED_GUESS, isExplained } from '../parts/verdict';
import { Convergence, verdictsOver } from './convergence';
import { Follower } from './follower';
import { everyCandidate, identifiedBy, isOwner, verdictOn } from './identity';
import { Waiting } from './picker';
import { usePlayer } from './player';
import type { Recording } from './recording';
import { Transport } from './transport';

async function prepare(recording: Recording) {
  const { events, models, gallery } = recording;
  const [ours, paper] = await Promise.all([
    Follower.load(models.ours, events, gallery),
    models.paper ? Follower.load(models.paper, events) : null,
  ]);
  return { ours, paper, verdicts: verdictsOver(recording, ours) };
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
  const verdict = verdictOn(recording, cursorprint);
  const papers = paper && verdictOn(recording, paper.at(time));
  const forced = cursorprint.model.set === 'paper';
  const owner = isOwner(recording, cursorprint);
  const marked = ({ candidates }: Verdict) => (revealed ? candidates.find(owner) : undefined);
  const volunteers = cursorprint.model.reference;
  const identified = identifiedBy(verdict, cursorprint);
  const isCopy = verdict.reason === 'replayed';
  const namesOnlyEnrolled = volunteers && recording.origin === 'visitor';
  const measured = measure(cursorprint);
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
              <Button look="primary large" tabIndex={-1} onClick={() => player.play()}>
                Play the recording
              </Button>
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
            The higher the timeline, the further the leading person was ahead at that moment. It is
            grey until there was enough evidence to name them.
          </p>
        </div>
        <div class="stack loose">
          <Panel title={forced ? FORCED_GUESS : 'Cursorprint says'} name="ours">
            {!forced && (
              <p class="answer">
                {answer(verdict, identified && nameOf(identified, volunteers), namesOnlyEnrolled)}
              </p>
            )}
            {isCopy && (
              <p class="small">
                The page has already learned from this very round, so it is no test of recognition.
              </p>
            )}
            {namesOnlyEnrolled && verdict.reason === 'stranger' && (
              <p class="small">These people are nearest, which is a resemblance and no more.</p>
            )}
            <Ranking
              verdict={verdict}
              marked={isCopy ? identified : marked(verdict)}
              volunteers={volunteers}
              orderOnly={namesOnlyEnrolled || isCopy}
            />
            {isExplained(verdict) && <Evidence {...verdict} />}
          </Panel>
          {papers && (
            <Panel title={FORCED_GUESS} name="paper">
              <Ranking
                verdict={papers}
                marked={marked(papers)}
                volunteers={volunteers}
                places={3}
              />
            </Panel>
          )}
          <div class="stack reveal">
            <Button disabled={user === null} onClick={() => setRevealed(!revealed)}>
              {revealed ? 'Hide who it was' : 'Reveal who it was'}
            </Button>
            <p role="status">
              {user === null && <span class="small">No name came with this recording.</span>}
              {revealed && revelation(recording, cursorprint, papers)}
            </p>
          </div>
        </div>
      </div>
      <Panel title="What it has measured">
        <Readouts {...measured} />
        <FeatureLists {...measured} />
      </Panel>
    </>
  );
}

const NO_NAME: Partial<Record<Reason, string>> = {
  scripted: 'A script, not a hand',
  replayed: 'A copy of an earlier round',
  'too-little-movement': 'Too early to say',
  forged: 'Not real movement',
  'touch-only': 'No mouse was used',
  'unsupported-model': 'This model only ranks',
  'unfamiliar-conditions': 'Unlike anything it knows',
};

function answer({ reason }: Verdict, name: string | undefined, namesOnlyEnrolled: boolean): string {
  if (name) return reason === 'replayed' ? `${name}’s own round` : name;
  if (namesOnlyEnrolled && reason === 'stranger') return 'Nobody it remembers';
  return NO_NAME[reason ?? 'stranger'] ?? 'Too unsure to name';
}

function revelation(recording: Recording, cursorprint: Cursorprint, papers: Verdict | null) {
  const { user } = recording;
  if (user === null) return null;
  const [owner, everybody] = [isOwner(recording, cursorprint), everyCandidate(cursorprint)];
  const { reference, people } = cursorprint.model;
  const known = everybody.find(owner);
  // Before any movement nobody is ranked, but a volunteer has the same name as afterwards.
  const isVolunteer = reference && recording.origin !== 'visitor' && people.includes(user);
  const name = nameOf(known ?? { user, enrolled: false }, isVolunteer);
  return (
    <>
      {name !== user && recording.origin !== 'site' ? 'Going by its folder, it was' : 'It was'}{' '}
      <strong>{name}</strong>. {judged(owner, everybody, papers)}
    </>
  );
}

function judged(owner: (it: Candidate) => boolean, ours: Candidate[], papers: Verdict | null) {
  if (ours.length === 0) return '';
  if (!ours.some(owner))
    return 'That is none of the people whom this model knows, so the right answer is no name.';
  const [isOurs, isPapers] = [ours, papers?.candidates].map((all) => all?.findIndex(owner) === 0);
  if (!papers) return isOurs ? 'It ranks them first.' : 'It does not rank them first.';
  if (isOurs) return isPapers ? 'Both rank them first.' : 'Only Cursorprint ranks them first.';
  return isPapers ? 'Only the paper’s method ranks them first.' : 'Neither ranks them first.';
}
