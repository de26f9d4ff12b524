import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import type { Project, ProjectSample } from '../train/types.js';
import type { FileTree } from './file-tree.js';
import { manifestName, parseManifest, parseObject, type Manifest } from './manifest.js';
import { ruled, type Rules } from './rules.js';

/** A project, with each picture's place in the tree. */
export interface Listing extends Omit<Project, 'samples'> {
  samples: (Omit<ProjectSample, 'picture'> & { file: number })[];
}

async function readManifest(rules: Rules, tree: FileTree): Promise<Partial<Manifest> & { teachableType?: string }> {
  const file = ruled(rules, rules.findManifest(tree.paths));
  if (file < 0) return {};
  tree.reserve([file]);
  const bytes = await tree.bytes(file);
  if (tree.paths[file]!.endsWith(manifestName)) return parseManifest(bytes);
  const { type } = parseObject(bytes) ?? {};
  return typeof type === 'string' ? { teachableType: type } : {};
}

/** Works out the classes and samples of an archive or a folder. */
export async function listProject(rules: Rules, tree: FileTree, archiveName = '') {
  const manifest = await readManifest(rules, tree);
  const { classes = [], samples = [], teachableType = '', recipe = 'default', mirror = false } = manifest;
  const found = ruled(
    rules,
    rules.readLayout(tree.paths, archiveName.normalize('NFC'), {
      classes: classes.map(({ name, folder }) => ({ name, folder: folder.normalize('NFC') })),
      samples: samples.map((sample) => ({ ...sample, path: sample.path.normalize('NFC') })),
      teachableType,
    }),
  );
  for (const what of ['samples', 'classes'] as const) {
    const count = found[what].length;
    if (count > limits[what])
      throw new MidfeaError('TOO_LARGE', `The project has ${count} ${what}, and the limit is ${limits[what]}.`);
  }
  tree.reserve(found.samples.map(({ file }) => file));
  const withPaths = found.samples.map((sample) => ({ path: tree.paths[sample.file]!, ...sample }));
  const listing: Listing = { ...found, samples: withPaths, recipe, mirror, warnings: tree.warnings };
  return { listing, manifest };
}
