import type { CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';
import { beginning, simulated } from '../support/data.ts';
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

export function observing(page: Page): Promise<void> {
  return page.locator('#lamp').getByText('Observing').waitFor();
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

/** Orders from the page that is open, and gives the site's answer: a confirmation, or its question. */
export async function placeOrder(page: Page): Promise<string> {
  await page.getByLabel('Kale', { exact: true }).evaluate((box: HTMLInputElement) => {
    box.checked = true;
  });
  await press(page, 'Place the order');
  await page.locator('#order:not([aria-busy])').waitFor();
  return page.locator('#summary:not(:empty), #why:visible').first().innerText();
}

export async function checkOut(page: Page): Promise<string> {
  await follow(page, 'Seed order');
  return placeOrder(page);
}

export async function giveCode(page: Page, code: string): Promise<void> {
  await page.getByLabel('The code that we sent you').fill(code);
  await press(page, 'Confirm the order');
  await page.getByText('Confirmed by your code').waitFor();
}

/** The seconds of movement that the panel says this tab holds. */
export async function gathered(page: Page): Promise<number> {
  return Number.parseInt((await page.locator('#gathered').textContent()) ?? '', 10);
}

/** Moves for some seconds, and gives what the tab then holds. */
export async function gather(page: Page, seconds: number): Promise<number> {
  await browse(page, beginning(simulated(0, 'short').events, seconds));
  await page
    .locator('#gathered')
    .getByText(/^[1-9]/)
    .waitFor();
  return gathered(page);
}
