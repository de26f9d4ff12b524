import { MidfeaError } from '../errors.js';
import type { RecipeName, TrainerOptions } from './types.js';

const recipes: unknown[] = ['default', 'compact'] satisfies RecipeName[];
const options = Object.keys({ project: 0, recipe: 0, mirror: 0, embedding: 0 } satisfies Record<
  keyof TrainerOptions,
  0
>);

export function isRecipe(name: unknown): name is RecipeName {
  return recipes.includes(name);
}

export function checkRecipe(name: unknown): void {
  if (isRecipe(name)) return;
  throw new MidfeaError('BAD_SETTING', `There is no recipe "${String(name)}". Use one of: ${recipes.join(', ')}.`);
}

export function checkMirror(mirror: unknown): void {
  if (typeof mirror !== 'boolean') throw new MidfeaError('BAD_SETTING', 'mirror must be true or false.');
}

export function checkOptions(given: TrainerOptions): void {
  const unknown = Object.keys(given).find((name) => !options.includes(name));
  if (unknown !== undefined) {
    throw new MidfeaError('BAD_SETTING', `createTrainer has no option "${unknown}". It takes: ${options.join(', ')}.`);
  }
  checkRecipe(given.recipe ?? 'default');
  checkMirror(given.mirror ?? false);
}
