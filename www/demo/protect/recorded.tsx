import type { CursorEvent } from 'cursorprint';
import { useMemo, useState } from 'preact/hooks';
import { pack, unpack } from '../../package/packing';
import { download } from '../parts/download';
import { percent } from '../parts/format';
import { Job, useJob } from '../parts/job';
import { Bar } from '../parts/layout';
import { Failure } from '../parts/notice';
import { SeedField } from '../parts/seed';
import { Trail } from '../parts/trail';
import { Follower } from '../replay/follower';
import { Waiting } from '../replay/picker';
import { usePlayer } from '../replay/player';
import { type Recording, siteWorker } from '../replay/recording';
import { Transport } from '../replay/transport';
import { DEFENCES } from './defences';
import { measuredFor } from './measured';
import { matchWith, nameOf, soughtBy, type Track } from './tracks';

function tracksOf({ events, models, gallery }: Recording, seed: number): Promise<Track[]> {
  const packed = pack(events);
  return Promise.all(
    [null, ...DEFENCES].map(async (defence) => {
      const seen = defence
        ? unpack(await siteWorker.use((api) => api.defend(packed, defence.name, seed)))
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
  download(`${defence}.csv`, csv, 'text/csv');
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
      <details>
        <summary>Save what the site sees</summary>
        <form class="row picker" onSubmit={(event) => event.preventDefault()}>
          <SeedField value={seed} onChange={setSeed} />
          {DEFENCES.map(({ name }) => (
            <button
              key={name}
              type="button"
              class="button"
              onClick={({ currentTarget }) =>
                currentTarget.form?.reportValidity() &&
                saving.run(() => save(recording.events, name, seed))
              }
            >
              {name}.csv
            </button>
          ))}
        </form>
      </details>
      <Failure job={saving} title="That could not be saved." />
    </>
  );
}

function Comparison({ recording, tracks }: { recording: Recording; tracks: Track[] }) {
  const player = usePlayer(recording.events, Infinity);
  const seen = tracks.map((track) => ({ ...track, cursorprint: track.follower.at(player.time) }));
  const sought = seen[0] && soughtBy(seen[0].cursorprint, recording);
  return (
    <>
      <Transport player={player} />
      <ul class="tiles">
        {seen.map(({ defence, follower, cursorprint }) => {
          const title = defence?.title ?? 'No defence';
          const match = matchWith(cursorprint, sought);
          const measured = measuredFor(defence);
          return (
            <li key={title} class="stack" data-defence={defence?.name}>
              <div class="plate">
                <Trail
                  events={follower.events}
                  count={follower.count}
                  keep={player.ended ? undefined : 600}
                  frame={recording.frame}
                  ink={defence ? 'computer' : 'hand'}
                  label={`${title}: the path that a site sees`}
                />
                {!defence && recording.simulated && <span class="tag">Simulated</span>}
              </div>
              <div>
                <h2>{title}</h2>
                <p class="small">{defence?.about ?? 'The real trail, which any page can read.'}</p>
              </div>
              <dl class="odds">
                <dt>{cursorprint.model.set === 'paper' ? 'Forced guess' : 'This trail'}</dt>
                <dd>
                  <Bar share={match ?? 0} ink={defence ? 'computer' : 'hand'} />
                  <span class="number">{match === null ? 'none' : percent(match)}</span>
                </dd>
                <dt>Still named</dt>
                <dd>
                  <Bar share={measured.identified / measured.sessions} />
                  <span class="number">
                    {measured.identified}/{measured.sessions}
                  </span>
                </dd>
              </dl>
              {!defence && (
                <Key
                  sought={nameOf(sought, cursorprint)}
                  forced={cursorprint.model.set === 'paper'}
                />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Key({ sought, forced }: { sought: string; forced: boolean }) {
  return (
    <>
      <p class="small">
        <strong>{forced ? 'Forced guess' : 'This trail'}</strong> is how strongly the page links
        this movement to {sought}. The page does not expect a defence, so it is easy to fool.
      </p>
      <p class="small">
        <strong>Still named</strong> is the real test. It counts the volunteers of the SapiMouse
        study whom a site picked out after it had practised against the defence.
      </p>
    </>
  );
}
