const WAITING = 'Waiting for the shop…';
const NOTICEABLE_MS = 1000;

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

/** Fills a list. An unchanged one is left alone, or it would lose the focus and any selection. */
export function setList(id: string, items: HTMLElement[]): void {
  const text = items.map((item) => item.textContent).join('');
  if (byId(id).textContent !== text) byId(id).replaceChildren(...items);
}

/** Says in the element `noticeId` that some work is slow, for as long as it is. */
export function withWaiting<T>(noticeId: string, work: Promise<T>): Promise<T> {
  const timer = setTimeout(() => setText(noticeId, WAITING), NOTICEABLE_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (byId(noticeId).textContent === WAITING) setText(noticeId, '');
  });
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
    await withWaiting(noticeId, handle(new FormData(form, event.submitter))).catch(({ message }) =>
      setText(noticeId, message),
    );
    form.removeAttribute('aria-busy');
  });
}
