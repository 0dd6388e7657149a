import type { Person } from 'cursorprint';
import { useConfirm } from '../parts/confirm';
import { Button } from '../parts/controls';
import { counted } from '../parts/format';
import { Job } from '../parts/job';
import { Bar, Panel } from '../parts/layout';
import { Failure } from '../parts/notice';
import { people, recogniser } from './recogniser';

/** Recognition gets better with what is remembered up to about here. */
const FULL_SECONDS = 180;

function familiarity(seconds: number): string {
  if (seconds >= FULL_SECONDS) return 'Well';
  return seconds >= FULL_SECONDS / 2 ? 'Fairly well' : 'A little';
}

const removal = new Job<void>();

async function forget(name: string): Promise<void> {
  const stored = await recogniser.value?.forget(name);
  if (stored?.saved === false) throw new Error(stored.reason);
}

/** A meter for each person whom this browser remembers. */
export function Remembered() {
  const everybody = people.value;
  return (
    <>
      {everybody.length > 0 && (
        <Panel
          title={`How well it knows ${everybody.length > 1 ? 'each of you' : 'you'}`}
          name="people"
        >
          <ul class="people stack">
            {everybody.map((person) => (
              <Meter key={person.name} {...person} />
            ))}
          </ul>
        </Panel>
      )}
      <Failure job={removal} title="This browser’s storage could not be changed." />
    </>
  );
}

function Meter({ name, sessions, seconds }: Person) {
  const [dialog, ask] = useConfirm();
  const played = `${counted(Math.round(seconds), 'second')} of movement from ${counted(sessions, 'round')}`;
  const question = {
    title: `Forget ${name}?`,
    text: `This erases what the page learned from ${played}. It cannot be undone.`,
    action: 'Forget for good',
    onConfirm: () => removal.run(() => forget(name)),
  };
  return (
    <li class="stack tight">
      <strong>{name}</strong>
      <span>{familiarity(seconds)}</span>
      <Bar share={seconds / FULL_SECONDS} ink="hand" />
      <span class="small">{played}</span>
      <Button look="link" aria-label={`Forget ${name}`} onClick={() => ask(question)}>
        Forget
      </Button>
      {dialog}
    </li>
  );
}
