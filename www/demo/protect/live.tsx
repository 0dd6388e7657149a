import type { Candidate, Cursorprint } from 'cursorprint';
import { useEffect, useRef, useState } from 'preact/hooks';
import { pack, unpack } from '../../package/packing';
import { currentGallery, guessesOnly, ownModel } from '../live/recogniser';
import { percent } from '../parts/format';
import { useJob } from '../parts/job';
import { Failure } from '../parts/notice';
import { nameOf } from '../parts/ranking';
import { Trail } from '../parts/trail';
import { Follower } from '../replay/follower';
import { LabWorker } from '../worker/client';
import { DEFENCES } from './defences';
import { matchWith, soughtBy } from './tracks';

const STEP_MS = 100;

/** An event reaches the page a little after its timestamp, so the defences' clock stays behind. */
const CLOCK_LAG_MS = 50;

const SHOWN_MS = 8000;

async function connect(worker: LabWorker) {
  const gallery = await currentGallery();
  return Promise.all(
    DEFENCES.map(async ({ name, title }) => ({
      title,
      follower: await Follower.load(ownModel.value, [], gallery),
      stream: name ? await worker.use((api) => api.preview(name)) : null,
    })),
  );
}

/** The visitor's movement, as it happens, under each defence. */
export function LivePreview({ cursorprint }: { cursorprint: Cursorprint }) {
  const [worker] = useState(() => new LabWorker());
  const [now, setNow] = useState(0);
  const job = useJob(() => connect(worker), [worker]);
  const tracks = job.value;
  const recognised = useRef<Candidate>(undefined);

  useEffect(() => () => worker.stop(), [worker]);
  useEffect(() => {
    if (!tracks) return;
    let taken = 0;
    // The session counts from its first event. The quickest arrival so far tells when that was.
    let origin = Infinity;
    const timer = setInterval(async () => {
      const news = cursorprint.recording(taken);
      origin = Math.min(origin, performance.now() - (news.at(-1)?.time ?? -Infinity));
      const time = performance.now() - origin - CLOCK_LAG_MS;
      taken += news.length;
      if (taken === 0) return;
      await Promise.all(
        tracks.map(async ({ stream, follower }) => {
          follower.events.push(...(stream ? unpack(await stream.step(pack(news), time)) : news));
        }),
      );
      setNow(time);
    }, STEP_MS);
    return () => clearInterval(timer);
  }, [tracks, cursorprint]);

  if (!tracks) return <Failure job={job} title="The preview did not load." />;
  const frame = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  // A name can come and go while the movement arrives, and the figures must not.
  recognised.current = soughtBy(cursorprint) ?? recognised.current;
  const sought = recognised.current;
  return (
    <>
      <p class="small caveat">
        {sought
          ? `Each figure is ${guessesOnly.value ? 'a forced guess at' : 'the match with'} ${nameOf(sought, cursorprint.model.reference)}, for a site that does not expect a defence. A site that has practised against it does far better.`
          : 'Each picture is your path as a site would see it under one defence. If the page recognises you from Live, it also shows how well each one matches you.'}
      </p>
      <ul class="thumbnails columns" aria-label="The path under each defence">
        {tracks.map(({ title, stream, follower }) => {
          const match = sought ? matchWith(follower.at(Infinity), sought) : null;
          const older = follower.events.findLastIndex(({ time }) => time < now - SHOWN_MS);
          return (
            <li key={title}>
              <div class="plate">
                <Trail
                  events={follower.events.slice(older + 1)}
                  frame={frame}
                  ink={stream ? 'computer' : 'hand'}
                />
                <span class="number">{match === null ? '' : percent(match)}</span>
              </div>
              {title}
            </li>
          );
        })}
      </ul>
    </>
  );
}
