import { Job } from '../parts/job';
import { Failure } from '../parts/notice';
import { eraseEverything } from './erasure';

const erasure = new Job<true>();

export function Footer() {
  return (
    <footer class="footer">
      <div class="columns">
        <div class="stack">
          <div class="row">
            <button
              type="button"
              class="button"
              onClick={() => erasure.run(eraseEverything)}
              onBlur={() => erasure.value && erasure.clear()}
            >
              Erase everything
            </button>
            <strong role="status">{erasure.value && 'Erased.'}</strong>
          </div>
          <Failure job={erasure} title="This browser’s storage could not be cleared." />
          <p class="small">
            Removes everyone you taught it, every recording and model you gave it, and what the
            study page keeps, in every open tab.
          </p>
        </div>
        <p class="small">
          The shipped model learned from SapiMouse, by Antal, Fejér and Buza (2021). “The paper” is{' '}
          <cite>Exploring Mouse-Based User Identification</cite>, by Rose, Rouie Miab and Lucas
          (2025).
        </p>
        <p class="small">
          Cursorprint is open source, and runs in your browser as WebAssembly. The{' '}
          <a href="sample/">sample site</a> shows it on ordinary pages, for people who have agreed.
          Researchers can <a href="study/">set up a study</a>.
        </p>
      </div>
    </footer>
  );
}
