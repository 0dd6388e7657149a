import { useRef, useState } from 'preact/hooks';
import { Shape } from './shape';
import { type Place, positioned, type Task } from './tasks';

interface Props {
  task: Task;
  onDone: () => void;
}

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
