import type { Pixels } from '../types.js';

const fewestUsefulLevels = 32;

/** Whether RGBA pixels span so few levels that a deep picture had most of its detail between them. */
export function isCrushed({ data }: Pixels): boolean {
  const sorted = data.filter((_, i) => i % 4 < 3).sort();
  // The few most extreme may be dead pixels.
  const extremes = Math.floor(sorted.length / 1000);
  return sorted.at(-1 - extremes)! - sorted[extremes]! < fewestUsefulLevels;
}

export function crushedWarning(samples: number): string {
  return (
    `${samples} of the pictures have 16 bits and use a small part of that range. Only 8 bits are read here, which ` +
    `leaves them fewer than ${fewestUsefulLevels} levels. Stretch them to 8 bits first, or train with the midfea command.`
  );
}
