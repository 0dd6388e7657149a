import type { CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';
import { replay } from '../support/replay.ts';
import { PASSWORD } from './shop.ts';

export const PAGES = ['Seed order', 'Calendar', 'Account', 'Journal'];

export async function ready(page: Page): Promise<void> {
  await page.locator('body[data-state="ready"]').waitFor();
}

/** Presses a button by keyboard, which adds no movement. */
export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, disabled: false }).press('Enter');
}

export function lampSays(page: Page, text: string): Promise<void> {
  return page.locator('#lamp').getByText(text, { exact: true }).waitFor();
}

/** Goes to another page by keyboard. */
export async function follow(page: Page, name: string): Promise<void> {
  const link = page.getByRole('navigation').getByRole('link', { name });
  await Promise.all([page.waitForEvent('load'), link.press('Enter')]);
  await ready(page);
}

export async function enter(page: Page, how: 'Register' | 'Sign in', name: string): Promise<void> {
  await follow(page, 'Account');
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.locator('#password').fill(PASSWORD);
  await press(page, how);
  await page.getByText(`Signed in as ${name}`).waitFor();
}

export async function agree(page: Page): Promise<void> {
  await press(page, 'I agree');
  await lampSays(page, 'Observing');
}

/** Moves as trusted input. The clicks were aimed at another page, and press nothing on this one. */
export async function browse(page: Page, events: CursorEvent[]): Promise<void> {
  await page.evaluate('document.body.inert = true');
  await replay(page, events);
  await page.evaluate('document.body.inert = false');
}

export async function enrol(page: Page, events: CursorEvent[]): Promise<void> {
  await browse(page, events);
  await page.getByLabel('Your password, to show').fill(PASSWORD);
  await press(page, 'Remember my hand');
  await page.getByText('Your hand is remembered').waitFor();
}

/** Orders, and gives the site's answer: a confirmation, or its question. */
export async function checkOut(page: Page): Promise<string> {
  await follow(page, 'Seed order');
  await page.getByLabel('Kale').press('Space');
  await press(page, 'Place the order');
  return page.locator('#summary:not(:empty), #why:visible').innerText();
}
