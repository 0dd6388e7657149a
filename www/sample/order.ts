import { setText } from './dom.ts';

/** The site's own form, which has nothing to do with Cursorprint. */
export function handleOrderForm(): void {
  const form = document.querySelector<HTMLFormElement>('#order');
  form?.addEventListener('submit', (event) => {
    event.preventDefault();
    const packets = new FormData(form).getAll('packet').join(', ');
    setText('summary', packets ? `You chose ${packets}. Nothing was sent.` : 'Choose a packet.');
  });
}
