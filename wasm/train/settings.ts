import { MidfeaError } from '../errors.js';
import { checkOptions } from '../runtime/options.js';
import type { RecipeName, TrainerOptions } from './types.js';

const recipes: unknown[] = ['default', 'compact'] satisfies RecipeName[];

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

export function checkTrainerOptions(given: TrainerOptions): void {
  checkOptions('createTrainer', given, ['project', 'recipe', 'mirror', 'embedding', 'encoding']);
  checkRecipe(given.recipe ?? 'default');
  checkMirror(given.mirror ?? false);
}
