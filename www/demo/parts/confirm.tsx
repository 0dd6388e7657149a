import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  /** Makes going ahead the main answer. */
  canBeUndone?: boolean;
  onConfirm: () => void;
  /** Called after either answer. */
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before something is lost or changed. The focus starts on Cancel. */
export function Confirm({ title, action, canBeUndone, onConfirm, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [heading, body] = [useId(), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closed before it is removed, so that the browser gives the focus back.
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  return (
    <dialog
      ref={dialog}
      class="confirm"
      role="alertdialog"
      aria-labelledby={heading}
      aria-describedby={body}
      onClose={onClose}
    >
      <h2 id={heading}>{title}</h2>
      <div id={body} class="stack">
        {children}
      </div>
      <div class="row">
        <button type="button" class={canBeUndone ? 'button' : 'button primary'} onClick={close}>
          Cancel
        </button>
        <button
          type="button"
          class={canBeUndone ? 'button primary' : 'button danger'}
          onClick={() => {
            close();
            onConfirm();
          }}
        >
          {action}
        </button>
      </div>
    </dialog>
  );
}
