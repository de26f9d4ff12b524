import { MidfeaError } from '../errors.js';
import { kindOf } from './files.js';

/** Refuses an option that `caller` does not have, since a misspelt one would otherwise do nothing, unnoticed. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): Options {
  const refuse = (fault: string) =>
    new MidfeaError('BAD_SETTING', `${caller} ${fault}. It takes { ${known.join(', ')} }.`);
  // A number is the index that `files.map(loadModel)` passes.
  if (!['object', 'number'].includes(typeof options) || options === null) {
    throw refuse(`was given ${kindOf(options)} in place of its options`);
  }
  const unknown = Object.keys(options).find((name) => !(known as readonly string[]).includes(name));
  if (unknown !== undefined) throw refuse(`has no option "${unknown}"`);
  return options;
}

export function numberOption(name: string, value: unknown, usual: number): number {
  if (value === undefined) return usual;
  if (typeof value === 'number') return value;
  throw new MidfeaError('BAD_SETTING', `The option ${name} must be a number, not ${kindOf(value)}.`);
}
