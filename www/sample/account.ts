import { call } from './api.ts';
import { byId, onSubmit, setText } from './dom.ts';
import type { Visit } from './visit.ts';

/** The page on which people register, sign in and see their orders. */
export function runAccountPage(visit: Visit): void {
  let shown: Visit['account'] | undefined;
  visit.addEventListener('change', () => {
    if (shown !== visit.account) render(visit);
    shown = visit.account;
  });

  onSubmit('credentials', 'account-notice', async (data) => {
    const credentials = { name: `${data.get('name')}`, password: `${data.get('password')}` };
    await visit.become(await call(data.has('register') ? 'register' : 'sign-in', credentials));
    byId<HTMLFormElement>('credentials').reset();
    byId('greeting').focus();
  });

  onSubmit('signed-in', 'account-notice', async () => {
    await visit.become(await call('sign-out', {}));
    byId('name').focus();
  });
}

function render({ account }: Visit): void {
  byId('credentials').hidden = account !== null;
  byId('signed-in').hidden = account === null;
  setText('greeting', account ? `Signed in as ${account.name}` : '');
  const orders = (account?.orders ?? []).map(({ number, packets, confirmedBy }) =>
    Object.assign(document.createElement('li'), {
      textContent: `Order ${number}: ${packets}, confirmed by your ${confirmedBy}`,
    }),
  );
  byId('orders').replaceChildren(...orders);
  byId('no-orders').hidden = orders.length > 0;
}
