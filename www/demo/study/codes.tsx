import { Button, Field } from '../parts/controls';
import { download } from '../parts/download';
import { Panel } from '../parts/layout';

interface Props {
  link: string | null;
  /** More than are on show, so that asking for more leaves those as they are. */
  all: string[];
  count: number;
  onCount: (count: number) => void;
}

/** A code for each participant. */
export function Codes({ link, all, count, onCount }: Props) {
  const codes = all.slice(0, count);
  const save = () =>
    download('codes.csv', `code,link\n${codes.map((code) => `${code},"${link}"\n`).join('')}`);
  return (
    <Panel title="A code for each participant">
      <p class="small">
        Give each person the link and one code. It stands for their name in the recordings, so no
        two people may share one. The codes go when this tab closes, so download or copy them.
      </p>
      <div class="row picker">
        <Field label="People">
          <input
            type="number"
            min={1}
            max={all.length}
            required
            defaultValue={count}
            onInput={({ currentTarget }) =>
              currentTarget.checkValidity() && onCount(currentTarget.valueAsNumber)
            }
          />
        </Field>
        <Button disabled={!link} onClick={save}>
          Download the codes with the link
        </Button>
      </div>
      <ul class="codes row spaced number">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
    </Panel>
  );
}
