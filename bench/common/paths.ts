import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A file or folder of the evaluation material. */
export function shared(...parts: string[]): string {
  const folder = process.env.MIDFEA_DATA;
  if (!folder) throw new Error('Set MIDFEA_DATA to the folder that holds data/ and peers/.');
  const path = join(folder, ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. MIDFEA_DATA must hold data/ and peers/.`);
  return path;
}

/** Something that `npm run build` makes. */
export function built(...parts: string[]): string {
  const path = join(root, ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run \`npm run build\` first.`);
  return path;
}

/** A place under build/bench, whose parent folder exists. */
export function scratch(...parts: string[]): string {
  const path = join(root, 'build', 'bench', ...parts);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}
