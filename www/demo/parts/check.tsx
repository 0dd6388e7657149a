import type { ComponentChildren } from 'preact';

interface Props {
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Check({ checked = false, onChange, children }: Props) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      {children}
    </label>
  );
}
