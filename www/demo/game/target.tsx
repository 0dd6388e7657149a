import { useRef, useState } from 'preact/hooks';
import { type Action, type Place, positioned, type Task } from './tasks';

interface Props {
  task: Task;
  onDone: () => void;
}

const OUTLINES: Record<Action, string> = {
  click: 'M22 1 44 43H0z',
  'double-click': 'M1 1h42v42H1zm8 8v26h26V9zm6 6h14v14H15z',
  'right-click': 'M22 43 0 1h44zm0-16 9-18H13z',
  drag: 'M22 0a22 22 0 1 1 0 44 22 22 0 0 1 0-44',
};

const Shape = ({ action }: { action: Action }) => (
  <svg viewBox="0 0 44 44" width="44" aria-hidden="true">
    <path d={OUTLINES[action]} fill="currentColor" fill-rule="evenodd" />
  </svg>
);

const FINISHING_EVENT = {
  click: 'onClick',
  'double-click': 'onDblClick',
  'right-click': 'onContextMenu',
} as const;

export function Target({ task, onDone }: Props) {
  if (task.action === 'drag') return <DragTarget task={task} onDone={onDone} />;
  const handler = { [FINISHING_EVENT[task.action]]: onDone };
  return (
    <div class="target" data-action={task.action} style={positioned(task.at)} {...handler}>
      <Shape action={task.action} />
      <span>{task.action}</span>
    </div>
  );
}

/** The disc counts as docked once it touches the dock. */
const DOCKING_PX = 52;

function DragTarget({ task, onDone }: Props) {
  const dock = useRef<HTMLDivElement>(null);
  const grip = useRef<Place | null>(null);
  const [shift, setShift] = useState<Place>({ x: 0, y: 0 });
  const [docked, setDocked] = useState(false);

  const letGo = () => {
    grip.current = null;
    setShift({ x: 0, y: 0 });
    setDocked(false);
  };

  return (
    <>
      <div ref={dock} class={docked ? 'dock reached' : 'dock'} style={positioned(task.dock)}>
        <span>to here</span>
      </div>
      <div
        class="target"
        data-action="drag"
        style={{ ...positioned(task.at), transform: `translate(${shift.x}px, ${shift.y}px)` }}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          grip.current = { x: event.clientX, y: event.clientY };
        }}
        onPointerMove={(event) => {
          if (!grip.current || !dock.current) return;
          setShift({ x: event.clientX - grip.current.x, y: event.clientY - grip.current.y });
          setDocked(distanceToCentre(event, dock.current) < DOCKING_PX);
        }}
        onPointerUp={docked ? onDone : letGo}
        onPointerCancel={letGo}
      >
        <Shape action="drag" />
        {!docked && <span>drag</span>}
      </div>
    </>
  );
}

function distanceToCentre(event: PointerEvent, element: Element): number {
  const { left, top, width, height } = element.getBoundingClientRect();
  return Math.hypot(event.clientX - left - width / 2, event.clientY - top - height / 2);
}
