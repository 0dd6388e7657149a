import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Button, Field, Form } from '../parts/controls';
import { useAction } from '../parts/job';
import { showFromTop } from '../parts/layout';
import { Failure } from '../parts/notice';
import { namesake } from './memory';
import { recogniser } from './recogniser';
import { keepRound } from './round';

type Props = { isMain?: boolean; children?: ComponentChildren };

/** Where a newcomer agrees to be remembered. It never adds to anybody who is known already. */
export function RememberForm({ isMain, children }: Props) {
  const [name, setName] = useState('');
  const [keeping, keep] = useAction();
  const problem = useId();
  const isRefused = keeping.state.value.status === 'failed';
  return (
    <Form class="stack" onSend={() => keep(() => remember(name.trim().normalize()))}>
      <div class="row picker remember">
        <Field label="Your name, or any nickname">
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
        </Field>
        <Button type="submit" look={isMain ? 'primary' : ''}>
          Remember me
        </Button>
      </div>
      <div id={problem} class="problem">
        <Failure job={keeping} title="That name cannot be used." />
      </div>
      {children}
    </Form>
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
  await keepRound(name, 'agreed');
  showFromTop();
}
