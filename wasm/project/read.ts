import { readBytes } from '../runtime/files.js';
import type { FolderEntry, Project, ReadProjectOptions } from '../train/types.js';
import type { FileInput } from '../types.js';
import { FileTree } from './archive.js';
import { archiveFile, nameOf, tidyPath } from './files.js';
import { listProject } from './layout.js';
import { isManifest } from './manifest.js';
import { folderForSamples } from './teachable-machine.js';

async function readFolder(entries: readonly FolderEntry[], tree: FileTree): Promise<Map<string, Blob>> {
  const blobs = new Map(entries.map(({ path, file }) => [tidyPath(path), file]));
  for (const [path, file] of blobs) {
    const folder = folderForSamples(path);
    if (folder) tree.unpack(await readBytes(file, archiveFile), folder);
    else tree.paths.push(path);
    if (isManifest(path)) tree.files.set(path, await readBytes(file, archiveFile));
  }
  return blobs;
}

/**
 * Reads a midfea project, a zip or a list of class folders, or a Teachable Machine project or samples download. It
 * unpacks on the calling thread, where `createTrainer({ project })` uses its worker.
 */
export async function readProject(
  input: FileInput | readonly FolderEntry[],
  { name }: ReadProjectOptions = {},
): Promise<Project> {
  const tree = new FileTree();
  const blobs = Array.isArray(input) ? await readFolder(input, tree) : undefined;
  if (!blobs) tree.unpack(await readBytes(input as FileInput, archiveFile));
  const listing = listProject(tree, name ?? nameOf(input as FileInput));
  const pictureAt = (path: string) => blobs?.get(path) ?? new Blob([tree.files.get(path) as BlobPart]);
  return { ...listing, samples: listing.samples.map((sample) => ({ ...sample, picture: pictureAt(sample.path) })) };
}
