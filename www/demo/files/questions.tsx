import { Button } from '../parts/controls';
import { counted } from '../parts/format';
import { Message } from '../parts/notice';
import type { Option, Question, Refusal, Role } from '../worker/protocol';
import { FIELDS, roleIn, withAnswer } from './answers';
import type { OpenedFiles } from './opened';
import { MEANINGS } from './roles';
import { Settings } from './settings';

const CLAIMS: Partial<Record<Role, string>> = {
  user: 'It names the person',
  session: 'It names the session',
  label: 'It is a task or a day',
  event: 'It says what happened',
  button: 'It says which button',
  pressed: 'It says whether a button is down',
  width: 'It is the width',
  height: 'It is the height',
  device: 'It names the device',
};

/** A complete answer, as the text of its button. */
function labelOf([option, value]: Option, { columns }: Question): string {
  const role = roleIn(option);
  if (option === 'session-column' && !value) return 'It is all one session';
  if (option === 'ignore-column' || !value) return 'Leave it unread';
  if (role) return (columns.length === 1 && CLAIMS[role]) || `Use “${value}”`;
  const [word, meaning = ''] = value.split('=');
  if (option === 'button-word') return `${word} is ${MEANINGS.button?.[meaning]?.toLowerCase()}`;
  return FIELDS[option]?.choices?.[value] ?? value;
}

/** Where on the screen to give an answer that has neither a button nor a field. */
function hintFor(option: string): string | undefined {
  if (option === 'header') return 'Choose the time, X and Y above the columns.';
  if (option.endsWith('-word')) return 'Say what each value means, below the table.';
  return roleIn(option) && 'Choose the roles above the columns.';
}

/** Everything that the reader has to ask, each with its answers. */
export function Questions({ opened, refusal }: { opened: OpenedFiles; refusal: Refusal }) {
  const { questions, files } = refusal;
  return (
    <div class="questions notice stack" role="alert">
      <p>
        <strong>{counted(questions.length, 'question')}</strong> about <code>{files[0]}</code>
      </p>
      <ul class="stack">
        {questions.map((question) => (
          <Asked key={question.problem} opened={opened} question={question} />
        ))}
      </ul>
    </div>
  );
}

const SHOWN_VALUES = 5;

function Asked({ opened, question }: { opened: OpenedFiles; question: Question }) {
  const { problem, columns, answers } = question;
  const options = answers.map((answer) => answer.options);
  const complete = options.filter((all) => all.every(([, value]) => value !== null));
  const open = options.flat().flatMap(([option, value]) => (value === null ? option : []));
  const hint = open.map(hintFor).find(Boolean);
  // A tool's own names are seldom the answer, and stay among the folded options.
  const fields = open.filter((it) => it in FIELDS && !hintFor(it) && it !== 'rename-column');
  const values = columns.length === 1 && !hint ? (columns[0]?.values.filter(Boolean) ?? []) : [];
  return (
    <li class="stack">
      <p>
        <Message text={`${problem.startsWith('has ') ? 'It ' : ''}${problem}.`} /> {hint}{' '}
        {values.length > 0 && (
          <span class="small">
            It holds {values.slice(0, SHOWN_VALUES).join(', ')}
            {values.length > SHOWN_VALUES ? ' and more.' : '.'}
          </span>
        )}
      </p>
      {fields.length > 0 && <Settings opened={opened} options={fields} />}
      {complete.length > 0 && (
        <div class="row">
          {complete.map((all) => (
            <Button key={`${all}`} onClick={() => opened.answer(withAnswer(opened.mapping, all))}>
              {all.map((option) => labelOf(option, question)).join(', ')}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}
