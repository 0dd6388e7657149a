import { Cursorprint } from 'cursorprint';
import shippedModel from 'cursorprint/model.cpm?url';
import { messageOf } from '../../package/message';
import { fetched } from '../parts/downloaded';
import { Job } from '../parts/job';
import type { NamedFile } from '../worker/protocol';
import { loadRecogniser, ownModel } from './recogniser';
import { result } from './round';

/** The taking in of whatever the visitor last gave the page. */
export const intake = new Job<void>();

/** Changes the page's model, by default to the shipped one. The last round's verdict was another's. */
export function adoptModel(model?: Uint8Array): Promise<void> {
  result.value = null;
  return loadRecogniser(model);
}

/** The file of the model that the page is using. */
export async function modelBytes(): Promise<Uint8Array> {
  return ownModel.value ?? new Uint8Array(await (await fetched(shippedModel)).arrayBuffer());
}

/**
 * Adopts any model that lies among the given files, outside folders. Gives the other files, or
 * `null` where there are none.
 */
export async function withoutModel(given: Promise<NamedFile[]>): Promise<NamedFile[] | null> {
  let others: NamedFile[] = [];
  await intake.run(async () => {
    const files = await given;
    others = files.filter(({ path }) => !/^[^/]*\.cpm$/i.test(path));
    const [file, another] = files.filter((each) => !others.includes(each));
    if (files.length === 0) throw new Error('It holds no files.');
    if (another) throw new Error('The page uses one model at a time.');
    if (file) await adoptFile(file);
  });
  return intake.state.value.status === 'done' && others.length > 0 ? others : null;
}

async function adoptFile({ path, blob }: NamedFile): Promise<void> {
  const model = new Uint8Array(await blob.arrayBuffer());
  // Tried first, so that a bad file leaves the page the model that it has.
  await Cursorprint.load({ model, store: false }).catch((error: Error) => {
    throw new Error(`${path}: ${messageOf(error.cause ?? error)}`);
  });
  await adoptModel(model);
}
