import type { CursorEvent } from 'cursorprint';
import { useMemo, useState } from 'preact/hooks';
import { pack, unpack } from '../../package/packing';
import { Button, Form, SeedField } from '../parts/controls';
import { download } from '../parts/download';
import { percent } from '../parts/format';
import { Job, useJob } from '../parts/job';
import { Bar, Fold } from '../parts/layout';
import { Failure } from '../parts/notice';
import { nameOf } from '../parts/ranking';
import { Trail } from '../parts/trail';
import { Follower } from '../replay/follower';
import { Waiting } from '../replay/picker';
import { usePlayer } from '../replay/player';
import { type Recording, siteWorker } from '../replay/recording';
import { Transport } from '../replay/transport';
import { DEFENCES } from './defences';
import { matchWith, soughtBy, type Track } from './tracks';

function tracksOf({ events, models, gallery }: Recording, seed: number): Promise<Track[]> {
  const packed = pack(events);
  return Promise.all(
    DEFENCES.map(async (defence) => {
      const { name } = defence;
      const seen = name
        ? unpack(await siteWorker.use((api) => api.defend(packed, name, seed)))
        : events;
      return { defence, follower: await Follower.load(models.ours, seen, gallery) };
    }),
  );
}

/** Applies the defence afresh, so that saving never waits for the preview, or lags behind the seed. */
async function save(events: CursorEvent[], defence: string, seed: number): Promise<void> {
  const csv = await siteWorker.use(async (api) =>
    api.toCsv(await api.defend(pack(events), defence, seed)),
  );
  download(`${defence}.csv`, csv);
}

export function RecordedPreview({ recording }: { recording: Recording }) {
  const [seed, setSeed] = useState(0);
  const [saving] = useState(() => new Job<void>());
  const job = useJob(() => tracksOf(recording, seed), [recording, seed]);
  // Leaving the seed for a button changes it. The last tiles stay, or the button would move away.
  const shown = useMemo<{ tracks?: Track[] }>(() => ({}), [recording]);
  if (job.value) shown.tracks = job.value;
  return (
    <>
      <Failure job={job} title="The defences could not be applied." />
      {shown.tracks ? (
        <Comparison recording={recording} tracks={shown.tracks} />
      ) : (
        job.busy && <Waiting />
      )}
      <Fold title="Save what the site sees">
        <Form class="row picker">
          <SeedField value={seed} onChange={setSeed} />
          {DEFENCES.flatMap(({ name }) => name ?? []).map((name) => (
            <Button
              key={name}
              onClick={({ currentTarget }) =>
                currentTarget.form?.reportValidity() &&
                saving.run(() => save(recording.events, name, seed))
              }
            >
              {name}.csv
            </Button>
          ))}
        </Form>
      </Fold>
      <Failure job={saving} title="That could not be saved." />
    </>
  );
}

function Comparison({ recording, tracks }: { recording: Recording; tracks: Track[] }) {
  const player = usePlayer(recording.events, Infinity);
  const sought = useMemo(
    () => tracks[0] && soughtBy(tracks[0].follower.at(Infinity), recording),
    [tracks, recording],
  );
  const seen = tracks.map((track) => ({ ...track, cursorprint: track.follower.at(player.time) }));
  return (
    <>
      <Transport player={player} />
      <ul class="tiles columns">
        {seen.map(({ defence, follower, cursorprint }) => {
          const { name, title, about, prepared } = defence;
          const ink = name ? 'computer' : 'hand';
          const match = sought ? matchWith(cursorprint, sought) : null;
          const { set, reference } = cursorprint.model;
          return (
            <li key={title} class={name ? 'stack level' : 'stack'} data-defence={name}>
              <div class="plate">
                <Trail
                  events={follower.events}
                  count={follower.count}
                  keep={player.ended ? undefined : 600}
                  frame={recording.frame}
                  ink={ink}
                  label={`${title}: the path that a site sees`}
                />
                {!name && recording.simulated && <span class="tag">Simulated</span>}
              </div>
              <div>
                <h2>{title}</h2>
                <p class="small">{about}</p>
              </div>
              {sought && (
                <dl class="odds small">
                  <dt>{set === 'paper' ? 'Forced guess' : 'Match'}</dt>
                  <dd>
                    <Bar share={match ?? 0} ink={ink} />
                  </dd>
                  <dd class="number">{match === null ? 'none' : percent(match)}</dd>
                </dl>
              )}
              <p class="small tested">
                In a test, a {name && 'prepared '}site named{' '}
                <strong>{`${prepared.correct} of ${prepared.probes}`}</strong> volunteers.
              </p>
              {!name && (
                <Key sought={sought && nameOf(sought, reference)} forced={set === 'paper'} />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Key({ sought, forced }: { sought: string | undefined; forced: boolean }) {
  return (
    <>
      {sought ? (
        <p class="small">
          <strong>{forced ? 'Forced guess' : 'Match'}</strong> is how strongly the page links this
          movement to {sought}. The page does not expect a defence, so it is easy to fool.
        </p>
      ) : (
        <p class="small">
          The page has not recognised this movement, so there is no match for a defence to weaken.
          To see yours, play until <a href="#live">Live</a> recognises you.
        </p>
      )}
      <p class="small">
        <strong>The test</strong> was run once, on the volunteers of the SapiMouse study, and is the
        same whoever is shown here. A prepared site has practised against the defence.
      </p>
    </>
  );
}
