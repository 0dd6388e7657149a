export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element as T;
}

/** A new element. A string among its children is text, never markup. */
export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Sets text, never markup. Unchanged text is left alone, or a screen reader would repeat it. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Handles a form's submissions one at a time, and shows a failure in the element `noticeId`. */
export function onSubmit(
  formId: string,
  noticeId: string,
  handle: (data: FormData) => Promise<void>,
): void {
  const form = byId<HTMLFormElement>(formId);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (form.getAttribute('aria-busy')) return;
    form.setAttribute('aria-busy', 'true');
    setText(noticeId, '');
    await handle(new FormData(form, event.submitter)).catch(({ message }) =>
      setText(noticeId, message),
    );
    form.removeAttribute('aria-busy');
  });
}
