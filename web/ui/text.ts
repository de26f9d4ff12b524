const whole = new Intl.NumberFormat('en');

export const count = (amount: number, noun: string, plural = `${noun}s`) =>
  `${whole.format(amount)} ${amount === 1 ? noun : plural}`;

export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;

export const kilobytes = (bytes: number) => `${whole.format(Math.ceil(bytes / 1000))} KB`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
