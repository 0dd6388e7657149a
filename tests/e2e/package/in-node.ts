// The built package in Node, where a test needs no page. The people are simulated.
import { join } from 'node:path';
import { type CursorEvent, Cursorprint, type LoadOptions } from 'cursorprint';
import { Collector, type Span } from 'cursorprint/collect';
import { SITE } from '../../../scripts/paths.ts';
import { simulated, stretches } from '../support/data.ts';

/** A site's own model, fitted on the simulated people's long recordings. */
export const SITE_MODEL = join(SITE, 'simulated/model.cpm');

/** An instance that has seen these events. */
export async function having(events: CursorEvent[], options: LoadOptions = { model: SITE_MODEL }) {
  const cursorprint = await Cursorprint.load(options);
  cursorprint.push(events);
  return cursorprint;
}

/** What a page would send after these events. */
export async function sampleOf(events: CursorEvent[], span: Span = 'session'): Promise<Uint8Array> {
  const collector = await Collector.load();
  collector.push(events);
  return collector.sample({ span });
}

/** The samples of a person's first three visits, of a minute each. */
export function visitsOf(person: number): Promise<Uint8Array[]> {
  const minutes = stretches(simulated(person, 'long').events, 60).slice(0, 3);
  return Promise.all(minutes.map((events) => sampleOf(events)));
}

/** A gallery of one person, made with the shipped model. */
export async function galleryOf(name: string, events: CursorEvent[]): Promise<Uint8Array> {
  const cursorprint = await having(events, {});
  await cursorprint.enrol(name);
  return cursorprint.exportGallery();
}
