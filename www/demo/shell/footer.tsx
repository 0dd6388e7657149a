import { useConfirm } from '../parts/confirm';
import { Button } from '../parts/controls';
import { Job } from '../parts/job';
import { Failure } from '../parts/notice';
import { eraseEverything, losses } from './erasure';

const erasure = new Job<true>();

export function Footer() {
  const [dialog, confirm] = useConfirm();
  const onConfirm = () => erasure.run(eraseEverything);
  const ask = async () => {
    const [list, text] = [await losses(), 'This cannot be undone. You would lose:'];
    if (list.length === 0) await onConfirm();
    else confirm({ title: 'Erase everything?', text, list, action: 'Erase for good', onConfirm });
  };
  return (
    <footer class="footer">
      <div class="columns">
        <div class="stack">
          <div class="row">
            <Button onClick={ask} onBlur={() => erasure.value && erasure.clear()}>
              Erase everything
            </Button>
            <strong role="status">{erasure.value && 'Erased.'}</strong>
          </div>
          {dialog}
          <Failure job={erasure} title="This browser’s storage could not be cleared." />
          <p class="small">
            This removes everybody whom the page remembers, every recording and model that you gave
            it, and what the study page keeps, in every open tab.
          </p>
        </div>
        <p class="small">
          The page’s built-in model learned from the volunteers of SapiMouse, a study by Antal,
          Fejér and Buza (2021). “The paper” is{' '}
          <cite>Exploring Mouse-Based User Identification</cite>, by Rose, Rouie Miab and Lucas
          (2025), whose simpler method is shown for comparison.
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
