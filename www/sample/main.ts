import { runAccountPage } from './account.ts';
import { setText } from './dom.ts';
import { runCheckout } from './order.ts';
import { runPanel } from './panel.ts';
import { Visit } from './visit.ts';

const visit = new Visit();
runPanel(visit);
if (document.getElementById('order')) runCheckout(visit);
if (document.getElementById('credentials')) runAccountPage(visit);

await visit.open().catch(({ message }) => setText('notice', message));
document.body.dataset.state = 'ready';
