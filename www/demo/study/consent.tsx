import { Button, Field, Form } from '../parts/controls';
import { Point, showFromTop } from '../parts/layout';
import type { Participation } from './participation';

export function Consent({ participation }: { participation: Participation }) {
  const { name, consent } = participation.study;
  return (
    <>
      <h1 tabIndex={-1}>{name}</h1>
      <section class="stack">
        <h2 class="label">From the researcher who sent you this link</h2>
        <p class="notice wide consent">{consent}</p>
      </section>
      <div class="columns">
        <Point title="What is recorded">
          Where your pointer is and when you click, during the tasks only. Never what you type.
        </Point>
        <Point title="It can identify you">
          Mouse movement can tell people apart, even under a code in place of a name.
        </Point>
        <Point title="You hand it over">
          Nothing is uploaded. It stays in this browser until you erase it, and you save it as a
          file.
        </Point>
      </div>
      <Form
        class="stack panel"
        onSend={(data) => participation.agree(`${data.get('code')}`.trim()).then(showFromTop)}
      >
        <label class="check">
          <input type="checkbox" required />I have read this, and I agree to take part
        </label>
        <div class="row picker">
          <Field label="Your participant code">
            {/* It becomes a folder's name, on any system. */}
            <input
              name="code"
              required
              pattern="\s*[A-Za-z0-9][\w\-]{0,39}\s*"
              aria-describedby="code-rule"
              autocomplete="off"
            />
          </Field>
          <Button type="submit" look="primary">
            Begin
          </Button>
        </div>
        <p id="code-rule" class="small">
          Enter the code that the researcher gave you, and not your name. It can have letters from A
          to Z, digits and hyphens. If you have begun on this computer before, the same code takes
          you on from there.
        </p>
      </Form>
    </>
  );
}
