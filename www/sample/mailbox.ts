import { call } from './api.ts';
import { byId, element, setList } from './dom.ts';

const POLL_MS = 2000;
const DOES = { order: 'confirms your order of', removal: 'removes' };

/** The stand-in mailbox. The panel says so if the server does not answer. */
export function runMailbox(): Promise<void> {
  async function look(): Promise<void> {
    const letters = await call('mailbox', {}).catch(() => []);
    const items = letters.map(({ to, kind, about, code }) =>
      element(
        'li',
        element('small', `To ${to}`),
        element('strong', code),
        `This code ${DOES[kind]} ${about}. Give it to nobody else.`,
      ),
    );
    setList('letters', items);
    byId('no-letters').hidden = items.length > 0;
  }
  setInterval(() => document.hidden || look(), POLL_MS);
  addEventListener('focus', look);
  addEventListener('pagehide', () => setList('letters', []));
  return look();
}
