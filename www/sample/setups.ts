import type { Setup } from 'cursorprint/server';
import { byId, counted, element, onSubmit, setText } from './dom.ts';
import { computerName } from './protocol.ts';
import type { Visit } from './visit.ts';

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** The computers that the account is known at, and removing one after a code. */
export function runSetups(visit: Visit): void {
  const removal = byId<HTMLFormElement>('removal');
  let shown = '';

  visit.addEventListener('change', () => {
    const { setups = [], removing = null } = (visit.consent && visit.account) || {};
    byId('computers').hidden = setups.length === 0;
    removal.hidden = removing === null;
    setText('removal-title', removing === null ? '' : `Remove ${computerName(removing)}?`);
    if (!visit.account) setText('computers-notice', '');
    // To draw the same list again would take the keyboard's focus from it.
    if (JSON.stringify(setups) === shown) return;
    shown = JSON.stringify(setups);
    byId('setups').replaceChildren(...setups.map(item));
  });

  onSubmit('choose-setup', 'computers-notice', async (data) => {
    visit.become(await visit.act('ask-to-remove', { id: `${data.get('id')}` }));
    removal.reset();
    byId('removal-code').focus();
  });

  onSubmit('removal', 'computers-notice', async (data) => {
    const id = `${visit.account?.removing}`;
    visit.become(await visit.act('remove', { id, code: `${data.get('code')}` }));
    setText('computers-notice', `We no longer know your hand at ${computerName(id)}.`);
    byId('greeting').focus({ preventScroll: true });
  });
}

function item({ id, sessions, firstUsed, lastUsed }: Setup): HTMLElement {
  const used = `${counted(sessions, 'visit')}. Added ${WHEN.format(firstUsed)}, last used ${WHEN.format(lastUsed)}.`;
  const button = Object.assign(element('button', 'Remove'), {
    name: 'id',
    value: id,
    className: 'quiet',
    ariaLabel: `Remove ${computerName(id)}`,
  });
  const about = Object.assign(element('span', used), { className: 'small' });
  return element('li', element('span', element('strong', computerName(id)), about), button);
}
