import { useEffect, useState } from 'preact/hooks';
import { Field, Select } from '../parts/controls';
import { FIELDS, type Field as Option, textOf, withOption } from './answers';
import type { OpenedFiles } from './opened';

/** Fields for options that few files need. */
export function Settings({ opened, options }: { opened: OpenedFiles; options: string[] }) {
  const fields = Object.entries(FIELDS).filter(([option]) => options.includes(option));
  return (
    <div class="fields">
      {fields.map(([option, field]) => (
        <Setting key={option} opened={opened} name={option} field={field} />
      ))}
    </div>
  );
}

/** A text counts once it is entered, or the field is left. */
function Setting({ opened, name, field }: { opened: OpenedFiles; name: string; field: Option }) {
  const given = textOf(opened.mapping, field);
  // A reading that ends meanwhile must not undo what is being typed.
  const [text, setText] = useState(given);
  useEffect(() => setText(given), [given]);
  const answer = (value: string) => opened.answer(withOption(opened.mapping, name, value));
  const options = field.choices && Object.entries({ '': 'Automatic', ...field.choices });
  return (
    <Field label={field.label}>
      {options ? (
        <Select name={name} value={given} options={options} onChange={answer} />
      ) : (
        <input
          name={name}
          value={text}
          placeholder={`e.g. ${field.example}`}
          autocomplete="off"
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onChange={({ currentTarget }) => answer(currentTarget.value)}
        />
      )}
    </Field>
  );
}
