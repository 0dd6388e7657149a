import { runAccountPage } from './account.ts';
import { setText, withWaiting } from './dom.ts';
import { runMailbox } from './mailbox.ts';
import { runCheckout } from './order.ts';
import { runPanel } from './panel.ts';
import { runSetups } from './setups.ts';
import { runShopkeeper } from './shopkeeper.ts';
import { Visit } from './visit.ts';
import { Watcher } from './watcher.ts';

const has = (id: string) => document.getElementById(id) !== null;

const visit = new Visit();
const watcher = new Watcher(visit);
runPanel(visit, watcher);
if (has('order')) runCheckout(visit, watcher);
if (has('credentials')) runAccountPage(visit, watcher);
if (has('setups')) runSetups(visit);

await Promise.all([
  withWaiting('notice', visit.open()),
  watcher.open().catch(({ message }) => setText('notice', message)),
  has('letters') && runMailbox(),
  has('calibration') && runShopkeeper(),
]);
document.body.dataset.state = 'ready';
