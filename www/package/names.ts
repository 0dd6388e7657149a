// One name can be typed in several Unicode forms. Wasm is spared the tables that tell them alike.
import { galleryNames, renamePerson } from '#embed';
import { text } from './arguments.ts';
import type { GalleryBytes } from './database.ts';

export function normalName(name: unknown): string {
  return text('name', name).normalize();
}

/** The gallery with each person under one form of their name. Throws if it can't be read. */
export function withNormalNames(file: GalleryBytes): GalleryBytes {
  const names: string[] = galleryNames(file);
  return names
    .filter((name) => name !== name.normalize())
    .reduce((renamed, name) => renamePerson(renamed, name, name.normalize()), file);
}
