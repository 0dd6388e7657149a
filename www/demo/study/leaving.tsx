import { useState } from 'preact/hooks';
import { Confirm } from '../parts/confirm';
import { showFromTop } from '../parts/layout';
import { TASKS } from './link';
import type { Participation } from './participation';

interface Props {
  participation: Participation;
  onWithdraw: () => void;
}

/** The two ways in which a turn ends. Neither loses a recording without asking. */
export function Leaving({ participation, onWithdraw }: Props) {
  const [asking, setAsking] = useState<'hand-over' | 'erase' | null>(null);
  const [isWhole, setIsWhole] = useState(false);
  const tasks = participation.unsavedTasks.map((task) => `“${TASKS[task]}”`);
  const unsaved =
    tasks.length > 0 &&
    `Your movement in ${new Intl.ListFormat('en').format(tasks)} has not been saved as a file.`;
  const handOver = () => {
    participation.handOver();
    showFromTop();
  };
  const leave = async (way: 'hand-over' | 'erase') => {
    setIsWhole(await participation.catchUp());
    if (way === 'hand-over' && participation.unsavedTasks.length === 0) handOver();
    else setAsking(way);
  };
  const onClose = () => setAsking(null);
  return (
    <div class="columns">
      <div class="panel stack leaving">
        <p class="small">
          Is somebody else next at this computer? They will see nothing of yours. Your recordings
          stay in this browser, and your code brings them back.
        </p>
        <p>
          <button type="button" class="button" onClick={() => leave('hand-over')}>
            Hand over to the next person
          </button>
        </p>
      </div>
      <div class="panel stack leaving">
        <p class="small">
          You can withdraw at any time. That removes your code and your recordings from this
          browser. A file that you have saved stays.
        </p>
        <p>
          <button type="button" class="button" onClick={() => leave('erase')}>
            Erase my recordings
          </button>
        </p>
      </div>
      {asking === 'hand-over' && (
        <Confirm
          title="Hand over without saving?"
          action="Hand over"
          onConfirm={handOver}
          onClose={onClose}
        >
          <p>
            {unsaved}{' '}
            {participation.unstored.value
              ? 'This browser cannot keep it, so it would be lost.'
              : 'It stays in this browser, but only your code can bring it back.'}
          </p>
        </Confirm>
      )}
      {asking === 'erase' && (
        <Confirm
          title="Erase your recordings?"
          action="Erase for good"
          onConfirm={onWithdraw}
          onClose={onClose}
        >
          <p>
            {unsaved || (isWhole && 'Nothing is here that you have not saved as a file.')} Erasing
            cannot be undone.
          </p>
        </Confirm>
      )}
    </div>
  );
}
