const whole = new Intl.NumberFormat('en');
const precise = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 2,
  roundingPriority: 'morePrecision',
  useGrouping: false,
});

export const count = (amount: number, noun: string, plural = `${noun}s`) =>
  `${whole.format(amount)} ${amount === 1 ? noun : plural}`;

/** Two decimal places, or more for a number too small to show in those. */
export const decimal = (value: number) => precise.format(value);

export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;

export const kilobytes = (bytes: number) => `${whole.format(Math.ceil(bytes / 1000))} KB`;

export function quotedList(names: string[], most = 5): string {
  const named = names.slice(0, most).map((name) => `“${name}”`);
  return new Intl.ListFormat('en-GB').format(names.length > most ? [...named, `${names.length - most} more`] : named);
}
