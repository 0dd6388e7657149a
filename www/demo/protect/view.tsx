import { play } from '../live/play';
import { recogniser } from '../live/recogniser';
import { playing } from '../live/round';
import { Button } from '../parts/controls';
import { ViewHead } from '../parts/layout';
import { ChosenRecording, Picker } from '../replay/picker';
import { Advice } from './advice';
import { RecordedPreview } from './recorded';
import { TradeOff } from './trade-off';

export function ProtectView() {
  return (
    <div class="view stack loose">
      <ViewHead title="What would hide you?">
        A defence changes your movement before a site sees it. Here is the same hand under six of
        them.
      </ViewHead>
      <div class="row spaced">
        <Button
          look="primary"
          disabled={!recogniser.value}
          onClick={() => play({ kind: 'protect' })}
        >
          Try it with your mouse
        </Button>
        <p class="wide">
          <span class="tag">Preview</span> This shows what a defence would do. It does not protect
          you on other sites.
        </p>
      </div>
      <Picker />
      {!playing.value && (
        <ChosenRecording>
          {(recording) => <RecordedPreview recording={recording} />}
        </ChosenRecording>
      )}
      <TradeOff />
      <Advice />
    </div>
  );
}
