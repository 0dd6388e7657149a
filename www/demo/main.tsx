import { effect } from '@preact/signals';
import { render } from 'preact';
import { study, unsavedInLab } from './lab/state';
import { loadRecogniser, recogniser } from './live/recogniser';
import { holdsUnstoredRound } from './live/round';
import { askBeforeLeaving } from './parts/leaving';
import { App } from './shell/app';
import { takeDrops } from './shell/drop';
import { followErasures } from './shell/erasure';

const BODY_STATES = { idle: 'loading', busy: 'loading', done: 'ready', failed: 'error' };

render(<App />, document.body);
effect(() => {
  document.body.dataset.state = BODY_STATES[recogniser.state.value.status];
});
takeDrops();
followErasures();
askBeforeLeaving(() => holdsUnstoredRound() || study.busy || unsavedInLab().length > 0);
void loadRecogniser();
