import { MidfeaError } from '../errors.js';
import { isRecipe } from '../train/settings.js';
import type { RecipeName } from '../train/types.js';

export const manifestName = 'midfea.json';
export const teachableManifestName = 'manifest.json';
export const currentFormat = 1;

export interface Manifest {
  format: number;
  recipe?: RecipeName;
  mirror?: boolean;
  classes?: { name: string; folder: string }[];
  samples?: { path: string; burst?: number; value?: number }[];
  embedding?: { id: string; size: number };
}

export function isManifest(path: string): boolean {
  return [manifestName, teachableManifestName].includes(path.slice(path.lastIndexOf('/') + 1));
}

/** Undefined unless the bytes hold a JSON object. A parser's message could quote a token, so none is passed on. */
export function parseObject(bytes?: Uint8Array): Record<string, unknown> | undefined {
  try {
    return { ...(JSON.parse(new TextDecoder().decode(bytes)) as object) };
  } catch {
    return undefined;
  }
}

function isListOf(list: unknown, isValid: (item: Record<string, unknown>) => boolean): boolean {
  return list === undefined || (Array.isArray(list) && list.every((item: object) => isValid({ ...item })));
}

export function parseManifest(bytes?: Uint8Array): Manifest {
  const manifest = parseObject(bytes) ?? {};
  const { format, recipe = 'default', mirror = false, classes, samples } = manifest;
  if (typeof format === 'number' && format > currentFormat) {
    throw new MidfeaError(
      'NEWER_PROJECT',
      `The project has format ${format}, from a newer midfea. Upgrade to open it.`,
    );
  }
  if (typeof recipe === 'string' && !isRecipe(recipe)) {
    throw new MidfeaError('NEWER_PROJECT', 'The project has a recipe from a newer midfea. Upgrade to open it.');
  }
  const valid =
    isRecipe(recipe) &&
    format === currentFormat &&
    typeof mirror === 'boolean' &&
    isListOf(classes, ({ name, folder }) => typeof name === 'string' && name !== '' && typeof folder === 'string') &&
    isListOf(samples, ({ path, burst = 0, value = 0 }) => {
      return typeof path === 'string' && Number.isInteger(burst) && Number.isFinite(value);
    });
  if (valid) return manifest as unknown as Manifest;
  throw new MidfeaError(
    'BAD_PROJECT',
    `The project's ${manifestName} is damaged. Remove it from the zip, and the folders will be read as classes.`,
  );
}
