const LARGEST_SEED = 2 ** 32 - 1;

export function SeedField({
  value,
  onChange,
}: {
  value: number;
  onChange: (seed: number) => void;
}) {
  return (
    <label class="field seed">
      <span class="label">Seed</span>
      <input
        type="number"
        required
        min={0}
        max={LARGEST_SEED}
        defaultValue={value}
        onChange={({ currentTarget }) =>
          currentTarget.reportValidity() && onChange(currentTarget.valueAsNumber)
        }
      />
    </label>
  );
}
