import { download } from '../parts/download';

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
    download(
      'codes.csv',
      `code,link\n${codes.map((code) => `${code},"${link}"\n`).join('')}`,
      'text/csv',
    );
  return (
    <section class="panel stack">
      <h2 class="label">A code for each participant</h2>
      <p class="small">
        Give each person the link and one code. It stands for their name in the recordings, so no
        two people may share one. The codes go when this tab closes, so download or copy them.
      </p>
      <div class="row picker">
        <label class="field seed">
          <span class="label">People</span>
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
        </label>
        <button type="button" class="button" disabled={!link} onClick={save}>
          Download the codes with the link
        </button>
      </div>
      <ul class="codes">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
    </section>
  );
}
