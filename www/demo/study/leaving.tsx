import { useConfirm } from '../parts/confirm';
import { Button } from '../parts/controls';
import { listed } from '../parts/format';
import { showFromTop } from '../parts/layout';
import { TASKS } from './link';
import type { Participation } from './participation';

interface Props {
  participation: Participation;
  onWithdraw: () => void;
}

const LOST = 'This browser cannot keep it, so it would be lost.';
const KEPT = 'It stays in this browser, but only your code can bring it back.';
const ALL_SAVED = 'Nothing is here that you have not saved as a file.';

/** The two ways in which a turn ends. Neither loses a recording without asking. */
export function Leaving({ participation, onWithdraw }: Props) {
  const [dialog, ask] = useConfirm();
  const unsaved = () => {
    const tasks = listed(participation.unsavedTasks.map((task) => `“${TASKS[task]}”`));
    return tasks && `Your movement in ${tasks} has not been saved as a file.`;
  };
  const handOver = async () => {
    await participation.catchUp();
    const onConfirm = () => {
      participation.handOver();
      showFromTop();
    };
    if (!unsaved()) return onConfirm();
    const text = `${unsaved()} ${participation.unstored.value ? LOST : KEPT}`;
    ask({ title: 'Hand over without saving?', text, action: 'Hand over', onConfirm });
  };
  const erase = async () => {
    const isWhole = await participation.catchUp();
    const text = `${unsaved() || (isWhole ? ALL_SAVED : '')} Erasing cannot be undone.`;
    ask({ title: 'Erase your recordings?', text, action: 'Erase for good', onConfirm: onWithdraw });
  };
  return (
    <div class="columns">
      <div class="panel row apart">
        <p class="small">
          Is somebody else next at this computer? They will see nothing of yours. Your recordings
          stay in this browser, and your code brings them back.
        </p>
        <Button onClick={handOver}>Hand over to the next person</Button>
      </div>
      <div class="panel row apart">
        <p class="small">
          You can withdraw at any time. That removes your code and your recordings from this
          browser. A file that you have saved stays.
        </p>
        <Button onClick={erase}>Erase my recordings</Button>
      </div>
      {dialog}
    </div>
  );
}
