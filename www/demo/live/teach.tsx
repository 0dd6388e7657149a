import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { counted } from '../parts/format';
import { Job } from '../parts/job';
import { Chapter } from '../parts/layout';
import { Failure } from '../parts/notice';
import { play } from './play';
import { people, recogniser } from './recogniser';
import { teachingOf } from './round';

export const typedName = signal('');

const TRIALS = [
  {
    kind: 'return',
    title: 'Return as nobody',
    text: 'Now, after a reload or another day, play without saying who you are.',
    action: 'Come back and see',
  },
  {
    kind: 'friend',
    title: 'Try to fool it',
    text: 'The hard test is another hand on the same mouse and the same computer.',
    action: 'Hand the mouse to a friend',
  },
  {
    kind: 'elsewhere',
    title: 'Visit another site',
    text: 'Read a page and fill in a form. Does what it learned in the game follow you there?',
    action: 'Browse as nobody',
  },
] as const;

const removal = new Job<void>();

async function forget(name: string): Promise<void> {
  const stored = await recogniser.value?.forget(name);
  if (stored?.saved === false) throw new Error(stored.reason);
}

export function Teach() {
  const name = typedName.value;
  const canLearn = recogniser.value?.model.set === 'full';
  const canTest = canLearn && people.value.length > 0;
  return (
    <Chapter
      title="Could it know you again?"
      intro="A site needs no name or cookie to notice the same hand twice. Try it on yourself. What it learns is a summary without your trail, and it stays in this browser until you erase it."
    >
      {recogniser.value && !canLearn && (
        <p class="notice">
          A model on the paper’s features cannot learn a new person without retraining.
        </p>
      )}
      <ol class="columns steps">
        <Step
          number={1}
          title="Teach it you"
          text="Pick any name, then play until the ring is full. It takes about two minutes."
        >
          <form
            class="row"
            onSubmit={(event) => {
              event.preventDefault();
              play(teachingOf(name.trim().normalize()));
            }}
          >
            <label class="field">
              <span class="visually-hidden">Your name</span>
              <input
                required
                pattern=".*\S.*"
                maxLength={40}
                placeholder="Your name"
                autocomplete="off"
                value={name}
                onInput={(event) => {
                  typedName.value = event.currentTarget.value;
                }}
              />
            </label>
            <button type="submit" class="button primary" disabled={!canLearn}>
              Teach it you
            </button>
          </form>
        </Step>
        {TRIALS.map(({ kind, title, text, action }, index) => (
          <Step key={kind} number={index + 2} title={title} text={text}>
            <button type="button" class="button" disabled={!canTest} onClick={() => play({ kind })}>
              {action}
            </button>
          </Step>
        ))}
      </ol>
      <KnownPeople />
      <Failure job={removal} title="This browser’s storage could not be changed." />
    </Chapter>
  );
}

interface StepProps {
  number: number;
  title: string;
  text: string;
  children: ComponentChildren;
}

function Step({ number, title, text, children }: StepProps) {
  return (
    <li class="panel stack step">
      <h3>
        <span class="hand">{number}</span> {title}
      </h3>
      <p>{text}</p>
      {children}
    </li>
  );
}

function KnownPeople() {
  if (people.value.length === 0) return null;
  return (
    <div class="stack" data-panel="people">
      <h3 class="label">Taught to this browser</h3>
      <ul class="people">
        {people.value.map(({ name, sessions, seconds }) => (
          <li key={name}>
            <strong>{name}</strong>
            <span class="small">
              {counted(sessions, 'round')}, {counted(Math.round(seconds), 'second')}
            </span>
            <button
              type="button"
              class="link"
              aria-label={`Forget ${name}`}
              onClick={() => removal.run(() => forget(name))}
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
