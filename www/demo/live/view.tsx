import { beforeRound } from '../shell/route';
import { Intro } from './intro';
import { RoundResult } from './result';
import { result } from './round';

export function LiveView() {
  const last = beforeRound.value ? null : result.value;
  return <div class="view stack loose">{last ? <RoundResult result={last} /> : <Intro />}</div>;
}
