import type { ComponentChildren } from 'preact';

interface Titled {
  title: ComponentChildren;
  children: ComponentChildren;
}

export function ViewHead({ title, children }: Titled) {
  return (
    <header class="view-head split">
      <h1 tabIndex={-1}>{title}</h1>
      <p>{children}</p>
    </header>
  );
}

export function Chapter({ title, intro, children }: Titled & { intro: ComponentChildren }) {
  return (
    <section class="chapter">
      <header>
        <h2>{title}</h2>
        <p>{intro}</p>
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
    <div class="panel stack point">
      <h3>{title}</h3>
      <p>{children}</p>
    </div>
  );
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
