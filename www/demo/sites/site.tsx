import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  name: string;
  look: 'magazine' | 'ferry';
  children: ComponentChildren;
}

/** A made-up site. It takes the focus as a new page would, so that Space and the arrows scroll it. */
export function Site({ name, look, children }: Props) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => page.current?.focus(), []);
  return (
    <div ref={page} class={`site ${look}`} tabIndex={-1}>
      <p class="site-name wide">{name}</p>
      {children}
    </div>
  );
}
