import { call } from './api.ts';
import { byId, element, onSubmit, setList, setText } from './dom.ts';
import type { Account } from './protocol.ts';
import type { Visit } from './visit.ts';
import type { Watcher } from './watcher.ts';

/** The page on which people register, sign in and see their orders. */
export function runAccountPage(visit: Visit, watcher: Watcher): void {
  visit.addEventListener('change', () => render(visit));

  /** Movement belongs to one sign-in, so no tab keeps any from the last. */
  async function switchTo(account: Account | null): Promise<void> {
    await watcher.forget();
    visit.become(account);
  }

  onSubmit('credentials', 'account-notice', async (data) => {
    const credentials = { name: `${data.get('name')}`, password: `${data.get('password')}` };
    await switchTo(await call(data.has('register') ? 'register' : 'sign-in', credentials));
    byId<HTMLFormElement>('credentials').reset();
    byId('greeting').focus();
  });

  onSubmit('signed-in', 'account-notice', async () => {
    await switchTo(await call('sign-out', {}));
    byId('name').focus();
  });
}

function render({ account }: Visit): void {
  byId('credentials').hidden = account !== null;
  byId('signed-in').hidden = !account;
  setText('greeting', account ? `Signed in as ${account.name}` : '');
  const orders = (account?.orders ?? []).map(({ number, packets, confirmedBy }) =>
    element('li', `Order ${number}: ${packets}, confirmed by your ${confirmedBy}`),
  );
  setList('orders', orders);
  byId('no-orders').hidden = orders.length > 0;
}
