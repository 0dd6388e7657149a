import type { CursorEvent } from 'cursorprint';
import paperModel from '../../../models/sapimouse-paper.cpm?url';
import { unpack } from '../../package/packing';
import { currentGallery, ownModel } from '../live/recogniser';
import type { Result } from '../live/round';
import { fetched } from '../parts/downloaded';
import { clock } from '../parts/format';
import { type Frame, frameOf } from '../parts/trail';
import { LabWorker } from '../worker/client';
import type { Dataset } from '../worker/dataset';
import type { Inspection } from '../worker/protocol';

export interface Recording {
  events: CursorEvent[];
  frame: Frame;
  /** Whose it is, where that is known. */
  user: string | null;
  /** Whether it is the site's or the visitor's, whose files may be named as SapiMouse's are. */
  origin: 'site' | 'visitor' | 'like-sapimouse';
  simulated: boolean;
  /** Who else to rank, beside the model's people. */
  gallery?: Uint8Array | undefined;
  /** `ours` is `undefined` for the shipped model. */
  models: { ours: string | Uint8Array | undefined; paper: string | null };
}

/** A recording that can be chosen. The label of one of the site's does not give away whose it is. */
export interface Entry {
  id: string;
  label: string;
  /** The shipped or simulated model learned from this very recording. */
  trainedOn?: boolean;
  load(): Promise<Recording>;
}

/** Reads the site's own recordings, and applies defences. */
export const siteWorker = new LabWorker();

function recording(events: CursorEvent[], facts: Partial<Recording>): Recording {
  const models = { ours: ownModel.value, paper: ownModel.value ? null : paperModel };
  const unknown = { user: null, origin: 'visitor', simulated: false } as const;
  return { events, frame: frameOf(events), models, ...unknown, ...facts };
}

const hostedFile = (path: string) => fetched(path.split('/').map(encodeURIComponent).join('/'));

const SIMULATED_MODELS = { ours: 'simulated/model.cpm', paper: 'simulated/paper.cpm' };

/** The `USER/SESSION.csv` files that a folder of the site lists, in a scrambled order. */
export async function hostedEntries(folder: 'recordings' | 'simulated'): Promise<Entry[]> {
  const paths: string[] = JSON.parse(await (await hostedFile(`${folder}/index.json`)).text());
  const isLong = (path: string) => path.includes('3min');
  const scrambled = paths
    .map((path, index) => ({ path, place: ((index + 1) * Math.SQRT2) % 1 }))
    .sort((a, b) => Number(isLong(a.path)) - Number(isLong(b.path)) || a.place - b.place);
  return scrambled.map(({ path }, index) => ({
    id: path,
    label: `Recording ${index + 1}`,
    trainedOn: isLong(path),
    async load() {
      const blob = await hostedFile(`${folder}/${path}`);
      const events = unpack(await siteWorker.use((api) => api.readSession({ path, blob })));
      return recording(events, {
        user: path.split('/').at(-2) ?? null,
        origin: 'site',
        simulated: folder === 'simulated',
        ...(folder === 'simulated' && !ownModel.value && { models: SIMULATED_MODELS }),
      });
    },
  }));
}

const SAPIMOUSE_SESSION = /^session_([\d_]+_)?[13]min$/;

export function droppedEntries(dataset: Dataset, inspection: Inspection): Entry[] {
  const { details, simulated, claimed } = inspection;
  return details.map(({ user, session, seconds }, index) => ({
    id: String(index),
    label: `${user === null ? '' : `${user}: `}${session} (${clock(seconds * 1000)})`,
    async load() {
      const events = unpack(await dataset.use((api) => api.events(index)));
      const gallery = await currentGallery();
      // Where some sessions only claim to be an account's, a folder's name proves nothing.
      const known = claimed > 0 ? null : user;
      const origin = SAPIMOUSE_SESSION.test(session) ? 'like-sapimouse' : 'visitor';
      return recording(events, { user: known, origin, simulated, gallery });
    },
  }));
}

export function roundEntry({ events, gallery, addition }: Result): Entry {
  const user =
    addition?.outcome === 'added' && addition.grounds === 'claimed' ? addition.name : null;
  const load = async () => recording(events, { gallery, user });
  return { id: 'round', label: 'Your last round', load };
}
