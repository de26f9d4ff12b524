// Reads what the user has given to import. Each file or folder stands or falls on its own.
import type { Skipped, Target } from 'midfea/train';
import type { Id } from '../../project/entries.js';
import type { Incoming } from '../../project/import-plan.js';
import { isModelFile, type NamedFile } from '../../ui/files.js';
import { Refusal, unpack } from '../archive/client.js';

export interface Destination {
  classId: Id;
  target: Target;
}

const isArchive = ({ path }: NamedFile) => /^[^/]+\.(zip|tm)$/i.test(path);
const isModel = 'It is a trained model, which holds no pictures. Open it on the Live page.';
const isNothing = 'It is not a picture, a folder or a project (.zip or .tm).';

/** The files and folders as the user picked them. */
export const topNames = (files: NamedFile[]) => [...new Set(files.map(({ path }) => path.split('/')[0]!))];

/** Everything goes to the destination if there is one, except an archive with several classes or numbers of its own. */
export async function readFiles(given: NamedFile[], to: Destination | undefined, stopped: AbortSignal) {
  const sources: Incoming[] = [];
  const refused: Skipped[] = given
    .filter(({ path }) => isModelFile(path))
    .map(({ path }) => ({ path, reason: isModel }));
  const files = given.filter(({ path }) => !isModelFile(path));

  /** `shown` turns a path within the input into the one that the user knows. Gives the reason if all of it is refused. */
  async function read(name: string, input: File | NamedFile[], shown: (path: string) => string) {
    try {
      const { samples, skipped, ...rest } = await unpack(input, stopped);
      const isArchive = !Array.isArray(input);
      const into = !isArchive || rest.classes.length === 1 ? to : undefined;
      const placed = samples.map((each) => ({ ...each, path: shown(each.path), target: into?.target ?? each.target }));
      sources.push({ ...rest, name, isArchive, into: into?.classId, samples: placed, skipped: [] });
      for (const { path, reason } of skipped) refused.push({ path: shown(path), reason });
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  for (const { path, file } of files.filter(isArchive)) {
    const reason = await read(path, file, (inner) => `${path}/${inner}`);
    if (reason) refused.push({ path, reason });
  }

  const loose = files.filter((file) => !isArchive(file));
  const folders = topNames(loose.filter(({ path }) => path.includes('/')));
  const single = loose.filter(({ path }) => !path.includes('/'));
  let reason: string | undefined = 'It is in no class. Add it to the class that it belongs to.';
  if (to && loose.length > 0) {
    // Under one folder, so that the package's rules about hidden and stray files apply.
    const wrapped = loose.map(({ path, file }) => ({ path: `class/${path}`, file }));
    reason = await read(loose[0]!.path, wrapped, (path) => path.replace(/^class\//, ''));
  } else if (folders.length > 0) {
    reason = await read(folders[0]!, loose, (path) => path);
  }
  if (reason === undefined) return { sources, refused };
  for (const path of folders) refused.push({ path, reason });
  for (const { path, file } of single)
    refused.push({ path, reason: file.type.startsWith('image/') ? reason : isNothing });
  return { sources, refused };
}
