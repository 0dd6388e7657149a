import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useAction } from '../parts/job';
import { showFromTop } from '../parts/layout';
import { Failure } from '../parts/notice';
import { namesake } from './memory';
import { recogniser } from './recogniser';
import { keepRound } from './round';

/** Where a newcomer agrees to be remembered. It never adds to anybody who is known already. */
export function RememberForm({
  isMain,
  children,
}: {
  isMain?: boolean;
  children?: ComponentChildren;
}) {
  const [name, setName] = useState('');
  const [keeping, keep] = useAction();
  const problem = useId();
  const isRefused = keeping.state.value.status === 'failed';
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        keep(() => remember(name.trim().normalize()));
      }}
    >
      <div class="row remember">
        <label class="field">
          <span class="label">Your name, or any nickname</span>
          <input
            required
            pattern=".*\S.*"
            maxLength={40}
            autocomplete="off"
            aria-invalid={isRefused}
            aria-describedby={problem}
            value={name}
            onInput={(event) => {
              setName(event.currentTarget.value);
              if (isRefused) keeping.clear();
            }}
          />
        </label>
        <button type="submit" class={isMain ? 'button primary' : 'button'}>
          Remember me
        </button>
      </div>
      <div id={problem} class="problem">
        <Failure job={keeping} title="That name cannot be used." />
      </div>
      {children}
    </form>
  );
}

async function remember(name: string): Promise<void> {
  const cursorprint = recogniser.value;
  if (!cursorprint) return;
  const { reference, people: own } = cursorprint.model;
  const remembered = (await cursorprint.people()).map((person) => person.name);
  const taken = namesake(name, reference ? remembered : [...remembered, ...own]);
  if (taken !== undefined)
    throw new Error(`“${taken}” is taken by somebody whom the page knows. Choose another.`);
  await keepRound(cursorprint, name, 'agreed');
  showFromTop();
}
