import { readBytes } from '../runtime/files.js';
import type { FolderEntry, Project, ReadProjectOptions } from '../train/types.js';
import type { FileInput } from '../types.js';
import { damagedInArchive, FileTree } from './file-tree.js';
import { archiveFile, nameOf } from './files.js';
import { listProject } from './layout.js';
import { startRules } from './rules.js';

/**
 * Reads a midfea project, a zip or a list of class folders, or a Teachable Machine project or samples download. It
 * unpacks on the calling thread, where `createTrainer({ project })` uses its worker.
 */
export async function readProject(
  input: FileInput | readonly FolderEntry[],
  { name = nameOf(input as FileInput), encoding }: ReadProjectOptions = {},
): Promise<Project> {
  const rules = await startRules(new URL('midfea/layout.wasm', import.meta.url));
  const tree = new FileTree(rules, encoding);
  if (Array.isArray(input)) await tree.addFolder(input);
  else await tree.addArchive(await readBytes(input as FileInput, archiveFile), name);
  const { listing } = await listProject(rules, tree, name);
  const project: Project = { ...listing, samples: [] };
  for (const { file, ...sample } of listing.samples) {
    const picture = await tree.blob(file);
    if (picture) project.samples.push({ ...sample, picture });
    else project.skipped.push({ path: sample.path, reason: damagedInArchive });
  }
  return project;
}
