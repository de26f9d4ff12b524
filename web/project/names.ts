/** The first of `form(from)`, `form(from + 1)` and so on that is not taken. */
export function freeName(taken: ReadonlySet<string | undefined>, form: (number: number) => string, from = 1): string {
  while (taken.has(form(from))) from++;
  return form(from);
}

export const plainClassName = (number: number) => `Class ${number}`;
export const isPlainClassName = (name: string) => /^Class \d+$/.test(name);
