import { ViewHead } from '../parts/layout';
import { ChosenRecording, Picker } from './picker';
import { Screening } from './screening';

export function ReplayView() {
  return (
    <div class="view stack loose">
      <ViewHead title="Whose hand is this?">
        Play a recording and watch the guess firm up as the movement arrives. Then see if it was
        right.
      </ViewHead>
      <Picker />
      <ChosenRecording>{(recording) => <Screening recording={recording} />}</ChosenRecording>
    </div>
  );
}
