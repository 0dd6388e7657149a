import { call } from './api.ts';
import { byId, element } from './dom.ts';

const POLL_MS = 2000;
const DOES = { order: 'confirms your order of', removal: 'removes' };

/** The stand-in mailbox. The panel says so if the server does not answer. */
export function runMailbox(): Promise<void> {
  let shown = '';
  async function look(): Promise<void> {
    const letters = await call('mailbox', {}).catch(() => []);
    // To draw the same letters again would undo a selection of the code.
    if (JSON.stringify(letters) === shown) return;
    shown = JSON.stringify(letters);
    const items = letters.map(({ to, kind, about, code }) =>
      element(
        'li',
        element('span', `To ${to}`),
        element('strong', code),
        `This code ${DOES[kind]} ${about}. Give it to nobody else.`,
      ),
    );
    byId('letters').replaceChildren(...items);
    byId('no-letters').hidden = items.length > 0;
  }
  setInterval(() => document.hidden || look(), POLL_MS);
  addEventListener('focus', look);
  addEventListener('pagehide', () => {
    shown = '';
    byId('letters').replaceChildren();
  });
  return look();
}
