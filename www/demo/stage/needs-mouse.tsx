import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** How long somebody who came by keyboard may go without a sign of a mouse before they are told. */
const PATIENCE_MS = 4000;

/** Says why nothing is measured, for as long as a finger, a pen or only the keyboard is in use. */
export function NeedsMouse({ children }: { children: ComponentChildren }) {
  const [missing, setMissing] = useState(() => !matchMedia('(any-pointer: fine)').matches);
  useLayoutEffect(() => {
    const [mounted, unseen] = [new AbortController(), new AbortController()];
    const tellKeyboard = () => document.querySelector(':focus-visible') && setMissing(true);
    const timer = setTimeout(tellKeyboard, PATIENCE_MS);
    unseen.signal.onabort = () => clearTimeout(timer);
    const onPointer = ({ pointerType }: PointerEvent) => {
      unseen.abort();
      setMissing(pointerType !== 'mouse');
    };
    addEventListener('keyup', ({ key }) => key === 'Tab' && tellKeyboard(), unseen);
    addEventListener('pointermove', onPointer, mounted);
    addEventListener('pointerup', onPointer, mounted);
    return () => {
      mounted.abort();
      unseen.abort();
    };
  }, []);
  if (!missing) return null;
  return (
    <div class="notice stack" role="alert">
      <p>
        <strong>This needs a mouse or a trackpad.</strong> A finger or a pen moves quite
        differently, and a keyboard does not point, so none of them is measured.
      </p>
      {children}
    </div>
  );
}
