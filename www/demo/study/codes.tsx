import { useState } from 'preact/hooks';
import { download } from '../parts/download';

/** No vowels, so that no code spells a word, and nothing that is easily misread as another sign. */
const SIGNS = 'CDFHJKMNPRTVWX34679';
const LENGTH = 6;
const MOST = 500;

/** Random, so that nobody finds another person's recordings by counting on from their own code. */
function newCodes(count: number): string[] {
  const codes = new Set<string>();
  while (codes.size < count) {
    const draws = crypto.getRandomValues(new Uint32Array(LENGTH));
    const signs = Array.from(draws, (draw) => SIGNS[draw % SIGNS.length]).join('');
    codes.add(`${signs.slice(0, LENGTH / 2)}-${signs.slice(LENGTH / 2)}`);
  }
  return [...codes];
}

/** A code for each participant. Asking for more leaves those on show as they are. */
export function Codes({ link }: { link: string | null }) {
  const [all] = useState(() => newCodes(MOST));
  const [count, setCount] = useState(10);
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
        two people may share one. This page does not keep the codes, so download or copy them.
      </p>
      <div class="row picker">
        <label class="field seed">
          <span class="label">People</span>
          <input
            type="number"
            min={1}
            max={MOST}
            required
            defaultValue={count}
            onInput={({ currentTarget }) =>
              currentTarget.checkValidity() && setCount(currentTarget.valueAsNumber)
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
