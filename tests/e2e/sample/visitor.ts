import type { Page } from 'playwright-core';
import { beginning, simulated } from '../support/data.ts';
import { ready } from '../support/inspect.ts';
import { replay } from '../support/replay.ts';
import { PASSWORD } from './shop.ts';

/** Somebody at one of the shop's tabs. They press by keyboard, which adds no movement. */
export class Visitor {
  constructor(readonly page: Page) {}

  button = (name: string) => this.page.getByRole('button', { name });
  press = (name: string) => this.page.getByRole('button', { name, disabled: false }).press('Enter');
  sees = (text: string | RegExp) => this.page.getByText(text).waitFor();
  lampSays = (text: RegExp) => this.page.locator('#lamp').getByText(text).waitFor();
  agree = () => this.press('I agree').then(() => this.lampSays(/Observing/));
  checkOut = () => this.follow('Seed order').then(() => this.order());

  async follow(name: string): Promise<void> {
    const link = this.page.getByRole('link', { name, exact: true });
    await Promise.all([this.page.waitForEvent('load'), link.press('Enter')]);
    await ready(this.page);
  }

  async newTab(file = './'): Promise<Visitor> {
    const page = await this.page.context().newPage();
    await page.goto(new URL(file, this.page.url()).href);
    await ready(page);
    return new Visitor(page);
  }

  async enter(how: 'Register' | 'Sign in', name: string): Promise<void> {
    await this.follow('Account');
    await this.page.getByLabel('Name', { exact: true }).fill(name);
    await this.page.locator('#password').fill(PASSWORD);
    await this.press(how);
    await this.sees(`Signed in as ${name}`);
  }

  /** Moves as trusted input. The clicks were aimed at another page, and press nothing on this one. */
  async browse(seconds: number): Promise<number> {
    await this.page.evaluate('document.body.inert = true');
    await replay(this.page, beginning(simulated(0, 'short').events, seconds));
    await this.page.evaluate('document.body.inert = false');
    await this.sees(/^[1-9]\d* s of movement not yet sent/);
    return this.gathered();
  }

  /** The seconds of movement that the panel says this tab holds. */
  gathered = async () => Number.parseInt(`${await this.page.textContent('#gathered')}`, 10);

  /** Orders from the page that is open, and gives the site's confirmation or its question. */
  async order(): Promise<string> {
    await this.page.evaluate("document.querySelector('[value=kale]').checked = true");
    await this.press('Place the order');
    await this.page.locator('#order:not([aria-busy])').waitFor();
    return this.page.locator('#summary:not(:empty), #why:visible').first().innerText();
  }

  async giveCode(code: string, answer = 'Confirmed by your code'): Promise<void> {
    await this.page.getByLabel('The code that we sent you').fill(code);
    await this.page.locator('form:has([name=code]):not([aria-busy]) [name=code]').press('Enter');
    await this.sees(answer);
  }
}
