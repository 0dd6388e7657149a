// Putting further files beside those that are open.
import { downloaded } from '../parts/downloaded.ts';
import type { NamedFile } from '../worker/protocol.ts';

export const isZip = (path: string) => /\.zip$/i.test(path);

const depthOf = (files: NamedFile[]) =>
  files.reduce((most, { path }) => Math.max(most, path.split('/').length), 0);

/** The folder that holds all of `files`, with its slash, or else nothing. */
export function rootOf(files: NamedFile[]): string {
  const root = `${files[0]?.path.split('/')[0]}/`;
  return files.every(({ path }) => path.startsWith(root)) ? root : '';
}

async function areEqual(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const one = new Uint8Array(await a.arrayBuffer());
  const other = new Uint8Array(await b.arrayBuffer());
  return one.every((byte, at) => byte === other[at]);
}

/**
 * A file takes the place of one with its path, as after a correction. A different zip does not,
 * since two participants may have had one code.
 */
export async function withAdded(open: NamedFile[], added: NamedFile[]): Promise<NamedFile[]> {
  const root = rootOf(open);
  const all = new Map(open.map(({ path, blob }) => [path, blob]));
  const own = rootOf(added);
  const inside = added.map(({ path, blob }) => ({ path: path.slice(own.length), blob }));
  // A second folder of people joins the first, unless that would put a file in another's place.
  const isPeople = root && own && depthOf(inside) > 1 && depthOf(added) === depthOf(open);
  const joining = isPeople && !inside.some(({ path }) => all.has(root + path)) ? inside : added;
  // So does one more person's folder or zip.
  const into = rootOf(joining) !== root && depthOf(joining) < depthOf(open) ? root : '';
  for (const { path: given, blob } of joining) {
    let path = into + given;
    for (let copy = 2; isZip(path); copy++) {
      const other = all.get(path);
      if (!other || (await areEqual(other, blob))) break;
      path = `${into}${given.slice(0, -'.zip'.length)} (${copy}).zip`;
    }
    all.set(path, blob);
  }
  return [...all].map(([path, blob]) => ({ path, blob }));
}

/** A zip whose person has another name, so that they are not taken for somebody else. */
export async function withPersonRenamed(zip: NamedFile, name: string): Promise<NamedFile> {
  const { unzipSync, zipSync } = await downloaded(import('fflate'));
  // The reader has already held this zip to its limits on unpacked size.
  const entries = Object.entries(unzipSync(new Uint8Array(await zip.blob.arrayBuffer())));
  const renamed = entries.map(([path, bytes]) => [
    path
      .split('/')
      .map((part, at, parts) => (part === name && at === parts.length - 2 ? `${name}-2` : part))
      .join('/'),
    bytes,
  ]);
  const bytes = zipSync(Object.fromEntries(renamed), { level: 0 });
  return { path: zip.path, blob: new Blob([new Uint8Array(bytes)]) };
}
