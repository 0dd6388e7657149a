import type { Setup } from 'cursorprint/server';
import { byId, counted, element, onSubmit, setList, setText } from './dom.ts';
import { computerName } from './protocol.ts';
import type { Visit } from './visit.ts';

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** The computers that the account is known at, and removing one after a code. */
export function runSetups(visit: Visit): void {
  const removal = byId<HTMLFormElement>('removal');

  visit.addEventListener('change', () => {
    const { setups = [], removing = null } = (visit.consent && visit.account) || {};
    byId('computers').hidden = setups.length === 0;
    removal.hidden = removing === null;
    setText('removal-title', removing === null ? '' : `Remove ${computerName(removing)}?`);
    if (!visit.account) setText('computers-notice', '');
    setList('setups', setups.map(item));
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
  const name = computerName(id);
  const button = Object.assign(element('button', 'Remove'), { name: 'id', value: id });
  Object.assign(button, { className: 'quiet', ariaLabel: `Remove ${name}` });
  return element('li', element('span', element('strong', name), element('small', used)), button);
}
