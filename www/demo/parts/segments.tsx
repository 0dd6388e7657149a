import { useId } from 'preact/hooks';

interface Props<T> {
  legend: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
  hideLegend?: boolean;
}

/** A row of radio buttons. */
export function Segments<T>({ legend, options, value, onChange, hideLegend }: Props<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend class={hideLegend ? 'visually-hidden' : 'label'}>{legend}</legend>
      <div class="segments">
        {options.map(([option, label]) => (
          <label key={label}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
