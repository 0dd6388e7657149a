import type { ComponentChildren, ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './controls';

interface Titled {
  title: ComponentChildren;
  children: ComponentChildren;
}

export function ViewHead({ title, children }: Titled) {
  return (
    <header class="view-head split">
      <h1 tabIndex={-1}>{title}</h1>
      <p class="aside">{children}</p>
    </header>
  );
}

export function Chapter({ title, intro, children }: Titled & { intro: ComponentChildren }) {
  return (
    <section class="chapter stack loose">
      <header class="split">
        <h2>{title}</h2>
        <p class="aside">{intro}</p>
      </header>
      {children}
    </section>
  );
}

export function Panel({ title, name, children }: Titled & { name?: string }) {
  return (
    <section class="panel stack" data-panel={name}>
      <h2 class="label">{title}</h2>
      {children}
    </section>
  );
}

export function Point({ title, children }: Titled) {
  return (
    <div class="panel stack tight">
      <h3>{title}</h3>
      <p class="aside">{children}</p>
    </div>
  );
}

export function Fold({
  title,
  children,
  ...props
}: Titled & Omit<ComponentProps<'details'>, 'title'>) {
  return (
    <details {...props}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** A table that may be larger than its place. */
export function Table({ title, children, look = '' }: Titled & { title: string; look?: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section class={`scrolls ${look}`} tabIndex={0} aria-label={title}>
      <table>{children}</table>
    </section>
  );
}

interface FiguresProps {
  of: Record<string, ComponentChildren>;
  look?: 'readouts' | 'features';
  name?: string;
}

/** Figures, each under its label. */
export function Figures({ of, look = 'readouts', name }: FiguresProps) {
  return (
    <dl class={look} data-panel={name}>
      {Object.entries(of).map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export const PAGE = 50;

/** The start of a long list, and the button that lengthens it while there is more. */
export function usePages<T>(all: T[], label: string): [T[], ComponentChildren] {
  const [count, setCount] = useState(PAGE);
  const more = count < all.length && (
    <Button look="link" onClick={() => setCount(count + PAGE)}>
      {label}
    </Button>
  );
  return [all.slice(0, count), more];
}

export function Bar({ share, ink }: { share: number; ink?: 'hand' | 'computer' }) {
  return (
    <span class={`bar ${ink ?? ''}`} aria-hidden="true">
      <span style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
    </span>
  );
}

/** Moves the eye, the keyboard and a screen reader to the heading, once it has been drawn. */
export function showFromTop(): void {
  requestAnimationFrame(() => {
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({ preventScroll: true });
  });
}
