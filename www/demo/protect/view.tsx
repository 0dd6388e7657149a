import { useState } from 'preact/hooks';
import { Stage } from '../game/stage';
import { recogniser } from '../live/recogniser';
import { DropArea } from '../parts/files';
import { ViewHead } from '../parts/layout';
import { ChosenRecording, Picker } from '../replay/picker';
import { openFiles } from '../replay/sources';
import { Advice } from './advice';
import { LivePreview } from './live';
import { RecordedPreview } from './recorded';
import { TradeOff } from './trade-off';

export function ProtectView() {
  const [playing, setPlaying] = useState(false);
  const cursorprint = recogniser.value;
  return (
    <DropArea onFiles={openFiles}>
      <ViewHead title="What would hide you?">
        A defence changes your movement before a site sees it. Here is the same hand under six of
        them.
      </ViewHead>
      <div class="row preview-note">
        <button
          type="button"
          class="button primary"
          disabled={!cursorprint}
          onClick={() => setPlaying(true)}
        >
          Try it with your mouse
        </button>
        <p>
          <span class="tag">Preview</span> This shows what a defence would do. It does not protect
          you on other sites.
        </p>
      </div>
      <Picker />
      {!playing && (
        <ChosenRecording>
          {(recording) => <RecordedPreview recording={recording} />}
        </ChosenRecording>
      )}
      <TradeOff />
      <Advice />
      {playing && cursorprint && (
        <Stage
          cursorprint={cursorprint}
          purpose={{ kind: 'protect' }}
          onClosed={() => setPlaying(false)}
        >
          {() => <LivePreview cursorprint={cursorprint} />}
        </Stage>
      )}
    </DropArea>
  );
}
