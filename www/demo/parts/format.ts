export function percent(share: number): string {
  // Rounding, here or in the arithmetic before, must not turn doubt into certainty.
  if (share > 0.995) return '>99%';
  if (share < 0.005 && share > 0) return '<1%';
  return `${Math.round(share * 100)}%`;
}

export function amount(value: number, digits = 0): string {
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${amount(count)} ${count === 1 ? one : many}`;
}

export const listed = (items: string[]) => new Intl.ListFormat('en').format(items);

export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
