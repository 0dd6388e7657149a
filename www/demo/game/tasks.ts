// The task that SapiMouse recorded, so that a visitor can be set beside its people: actions
// drawn independently in these shares, at uniformly random places across the whole window.

const DIE = ['click', 'click', 'double-click', 'double-click', 'right-click', 'drag'] as const;

export type Action = (typeof DIE)[number];

/** A place in the playfield, as shares of its width and height, so that it survives a resize. */
export interface Place {
  x: number;
  y: number;
}

export interface Task {
  action: Action;
  at: Place;
  /** Where a drag has to end. */
  dock: Place;
}

/** The least horizontal distance of a drag, as a share of the width. */
const SHORTEST_DRAG = 0.12;

export function randomTask(): Task {
  const { random } = Math;
  const action = DIE[Math.floor(random() * DIE.length)] ?? 'click';
  const at = { x: random(), y: random() };
  const across = SHORTEST_DRAG + random() * (1 - 2 * SHORTEST_DRAG);
  return { action, at, dock: { x: (at.x + across) % 1, y: random() } };
}

const MARGIN_PX = 56;

/** The style that centres an element on `place`, clear of the playfield's edges. */
export function positioned({ x, y }: Place): { left: string; top: string } {
  const along = (share: number) => `calc(${MARGIN_PX}px + ${share} * (100% - ${2 * MARGIN_PX}px))`;
  return { left: along(x), top: along(y) };
}
