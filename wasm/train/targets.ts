import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import { kindOf } from '../runtime/files.js';
import type { Target } from './types.js';

const loneSurrogate = /\p{Surrogate}/u;

export function checkClassName(name: string): void {
  if (typeof name !== 'string' || name === '' || loneSurrogate.test(name)) {
    throw new MidfeaError('BAD_DATA', 'A class name must be text, with at least one character and no broken ones.');
  }
  if (new TextEncoder().encode(name).length > limits.labelBytes) {
    throw new MidfeaError(
      'TOO_LARGE',
      `A class name may have ${limits.labelBytes} bytes at most. Shorten "${name.slice(0, 40)}…".`,
    );
  }
}

export function checkTarget(target: Target): void {
  if (typeof target === 'string') return checkClassName(target);
  if (typeof target === 'number' && Math.abs(target) <= 1e100) return;
  const given = typeof target === 'number' ? target : kindOf(target);
  throw new MidfeaError('BAD_DATA', `A sample's target is a class name or a number within ±1e100, not ${given}.`);
}

/** Projects and the core number their bursts, so any other value is hashed (FNV-1a). */
export function burstNumber(burst?: number | string): number | undefined {
  if (burst === undefined || burst === null) return undefined;
  if (Number.isSafeInteger(burst)) return burst as number;
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(String(burst))) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}
