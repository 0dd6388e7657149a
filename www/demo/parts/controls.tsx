import type { ComponentChildren, ComponentProps } from 'preact';
import { useId } from 'preact/hooks';

type Look = '' | 'primary' | 'large' | 'primary large' | 'danger' | 'link';

export function Button({ look = '', ...props }: ComponentProps<'button'> & { look?: Look }) {
  return <button type="button" class={look === 'link' ? look : `button ${look}`} {...props} />;
}

type FormProps = ComponentProps<'form'> & { onSend?: (data: FormData) => unknown };

/** A form that never leaves the page. */
export function Form({ onSend, ...props }: FormProps) {
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    onSend?.(new FormData(event.target as HTMLFormElement));
  };
  return <form onSubmit={onSubmit} {...props} />;
}

export function Field({ label, children }: Record<'label' | 'children', ComponentChildren>) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control.
    <label class="field stack tight">
      <span class="label">{label}</span>
      {children}
    </label>
  );
}

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function SeedField({ value, onChange }: Omit<Control<number>, 'label'>) {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
    input.reportValidity() && onChange(input.valueAsNumber);
  return (
    <Field label="Seed">
      <input
        type="number"
        required
        min={0}
        max={2 ** 32 - 1}
        defaultValue={value}
        onChange={take}
      />
    </Field>
  );
}

export function Check({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

type Choice<T> = Control<T> & { options: readonly (readonly [T, string])[]; hideLabel?: boolean };

/** A row of radio buttons. */
export function Segments<T>({ label, options, value, onChange, hideLabel }: Choice<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend class={hideLabel ? 'visually-hidden' : 'label'}>{label}</legend>
      <div class="segments">
        {options.map(([it, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={it === value} onChange={() => onChange(it)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

type SelectProps = Omit<Choice<string>, 'label'> & { label?: string; name?: string };

/** A list to choose from. It needs a `label` only outside a `Field`. */
export function Select({ label, options, onChange, ...props }: SelectProps) {
  return (
    <select aria-label={label} onChange={(event) => onChange(event.currentTarget.value)} {...props}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
