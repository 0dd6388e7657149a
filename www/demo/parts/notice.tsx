import type { ComponentChildren } from 'preact';
import type { Job } from './job';

export function Problem({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <p class="notice" role="alert">
      <strong>{title}</strong> {children}
    </p>
  );
}

export function Failure({ job, title }: { job: Job<unknown>; title: string }) {
  const state = job.state.value;
  if (state.status !== 'failed') return null;
  return (
    <Problem title={title}>
      <Message text={state.message} />
    </Problem>
  );
}

/** A message from Rust as a sentence, with what it quotes set as code. */
export function Message({ text }: { text: string }) {
  const parts = text.replace(/^\p{Ll}+ /u, capitalised).split(/`([^`]*)`/);
  return <>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function Busy({ children }: { children: ComponentChildren }) {
  return (
    <p class="busy" role="status">
      {children}
    </p>
  );
}
