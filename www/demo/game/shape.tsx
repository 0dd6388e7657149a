import type { Action } from './tasks';

const OUTLINES: Record<Action, string> = {
  click: 'M22 1 44 43H0z',
  'double-click': 'M1 1h42v42H1zm8 8v26h26V9zm6 6h14v14H15z',
  'right-click': 'M22 43 0 1h44zm0-16 9-18H13z',
  drag: 'M22 0a22 22 0 1 1 0 44 22 22 0 0 1 0-44',
};

export function Shape({ action }: { action: Action }) {
  return (
    <svg viewBox="0 0 44 44" aria-hidden="true">
      <path d={OUTLINES[action]} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}
