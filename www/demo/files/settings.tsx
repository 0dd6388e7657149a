import { useEffect, useState } from 'preact/hooks';
import { FIELDS, textOf, withOption } from './answers';
import type { OpenedFiles } from './opened';

/** The options that few files need. */
export function RareSettings({ opened }: { opened: OpenedFiles }) {
  return (
    <details>
      <summary>More options: units, folders and names</summary>
      <div class="fields">
        {Object.keys(FIELDS).map((option) => (
          <SettingField key={option} opened={opened} option={option} />
        ))}
      </div>
    </details>
  );
}

/** One of them. A text counts once it is entered, or the field is left. */
export function SettingField({ opened, option }: { opened: OpenedFiles; option: string }) {
  const field = FIELDS[option];
  const given = field ? textOf(opened.mapping, field) : '';
  // A reading that ends meanwhile must not undo what is being typed.
  const [text, setText] = useState(given);
  useEffect(() => setText(given), [given]);
  if (!field) return null;
  type Changed = { currentTarget: { value: string } };
  const control = {
    name: option,
    value: text,
    onInput: ({ currentTarget }: Changed) => setText(currentTarget.value),
    onChange: ({ currentTarget }: Changed) =>
      opened.answer(withOption(opened.mapping, option, currentTarget.value)),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one control or the other.
    <label class="field">
      <span class="label">{field.label}</span>
      {field.choices ? (
        <select {...control}>
          <option value="">Automatic</option>
          {Object.entries(field.choices).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input {...control} placeholder={`e.g. ${field.example}`} autocomplete="off" />
      )}
    </label>
  );
}
