import type { CursorEvent } from 'cursorprint';
import paperModel from '../../../models/sapimouse-paper.cpm?url';
import { unpack } from '../../package/packing';
import { currentGallery, ownModel } from '../live/recogniser';
import type { Result } from '../live/round';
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
  /** Whether it is one of the site's, and not the visitor's. */
  hosted: boolean;
  simulated: boolean;
  /** Who else to rank, beside the model's people. */
  gallery?: Uint8Array | undefined;
  /** `ours` is `undefined` for the shipped model. */
  models: { ours: string | Uint8Array | undefined; paper: string | null };
}

/** A recording that can be chosen. Its label does not give away whose it is. */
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
  return {
    events,
    frame: frameOf(events),
    user: null,
    hosted: false,
    simulated: false,
    models,
    ...facts,
  };
}

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path.split('/').map(encodeURIComponent).join('/'));
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  return response;
}

const SIMULATED_MODELS = { ours: 'simulated/model.cpm', paper: 'simulated/paper.cpm' };

/** The `USER/SESSION.csv` files that a folder of the site lists, in a scrambled order. */
export async function hostedEntries(folder: 'recordings' | 'simulated'): Promise<Entry[]> {
  const paths: string[] = await (await fetched(`${folder}/index.json`)).json();
  const isLong = (path: string) => path.includes('3min');
  const scrambled = paths
    .map((path, index) => ({ path, place: ((index + 1) * Math.SQRT2) % 1 }))
    .sort((a, b) => Number(isLong(a.path)) - Number(isLong(b.path)) || a.place - b.place);
  return scrambled.map(({ path }, index) => ({
    id: path,
    label: `Recording ${index + 1}`,
    trainedOn: isLong(path),
    async load() {
      const blob = await (await fetched(`${folder}/${path}`)).blob();
      const events = unpack(await siteWorker.use((api) => api.readSession({ path, blob })));
      return recording(events, {
        user: path.split('/').at(-2) ?? null,
        hosted: true,
        simulated: folder === 'simulated',
        ...(folder === 'simulated' && !ownModel.value && { models: SIMULATED_MODELS }),
      });
    },
  }));
}

export function droppedEntries(dataset: Dataset, inspection: Inspection): Entry[] {
  const { details, simulated, claimed } = inspection;
  return details.map(({ user, session, seconds }, index) => ({
    id: String(index),
    label: `${user === null ? session : `Recording ${index + 1}`} (${clock(seconds * 1000)})`,
    async load() {
      const events = unpack(await dataset.use((api) => api.events(index)));
      const gallery = await currentGallery();
      // Where some sessions only claim to be an account's, a folder's name proves nothing.
      return recording(events, { user: claimed > 0 ? null : user, simulated, gallery });
    },
  }));
}

export function roundEntry({ events, gallery }: Result): Entry {
  return {
    id: 'round',
    label: 'Your last round',
    load: async () => recording(events, { gallery }),
  };
}
