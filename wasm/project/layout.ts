import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import type { FileTree } from './archive.js';
import { hasPictureExtension, isLitter, tidyPath } from './files.js';
import { naturalOrder, type Listing } from './listing.js';
import { isManifest, manifestName, parseManifest, type Manifest } from './manifest.js';
import { classOfSamples, listTeachableProject, refuseTeachableModel } from './teachable-machine.js';

// Such as "Train", "val", "test_set", "seg_train" and "train2017".
const trainingFolder = /(?<![a-z])train(ing|set)?(?![a-z])/i;
const heldOutFolder = /(?<![a-z])(val(id(ation)?)?|test(ing|set)?|dev|eval)(?![a-z])/i;

/** The first folder of a path below `root`. Undefined if the path is elsewhere, or directly in `root`. */
function folderOf(path: string, root: string): string | undefined {
  const end = path.indexOf('/', root.length);
  return path.startsWith(root) && end >= 0 ? path.slice(root.length, end) : undefined;
}

function foldersIn(root: string, paths: string[]): string[] {
  return [...new Set(paths.map((path) => folderOf(path, root)))].filter((folder) => folder !== undefined);
}

/** Goes down through wrapper folders, and into the training part of a train/val/test layout, to the class folders. */
function findRoot(pictures: string[], root = ''): string {
  const folders = foldersIn(root, pictures);
  const training = folders.find((folder) => trainingFolder.test(folder));
  const others = folders.filter((folder) => folder !== training);
  const inner = training ?? (folders.length === 1 ? folders[0] : undefined);
  if (inner === undefined) return root;

  const innerRoot = `${root}${inner}/`;
  const innerFolders = foldersIn(innerRoot, pictures).length;
  // "train" can be a class as well, beside "bus" and "car".
  const isSplit = training !== undefined && others.some((folder) => heldOutFolder.test(folder));
  if (isSplit && innerFolders === 0 && others.every((folder) => heldOutFolder.test(folder))) {
    throw new MidfeaError(
      'BAD_PROJECT',
      `${innerRoot} has no class folders. Put its pictures in a folder for each class.`,
    );
  }
  const hasOwnPictures = pictures.some((path) => path.startsWith(innerRoot) && !folderOf(path, innerRoot));
  const holdsClasses = innerFolders > (hasOwnPictures ? 1 : 0);
  return holdsClasses && (isSplit || folders.length === 1) ? findRoot(pictures, innerRoot) : root;
}

function listFolders(pictures: string[], root: string, manifest: Manifest, archiveName?: string): Listing {
  const { classes = [], samples: listed = [], recipe = 'default', mirror = false } = manifest;
  const names = new Map(classes.map(({ name, folder }) => [tidyPath(folder), name]));
  const details = new Map(listed.map((sample) => [root + tidyPath(sample.path), sample]));
  const isRegression = listed.some(({ value }) => value !== undefined);
  const looseClass = foldersIn(root, pictures).length === 0 ? classOfSamples(archiveName) : undefined;

  const listing: Listing = { classes: [], samples: [], recipe, mirror, skipped: [] };
  const present = new Set(pictures);
  // The manifest's order comes first, since the order of samples decides the model to the last bit.
  for (const path of new Set([...details.keys(), ...pictures])) {
    const { burst, value } = details.get(path) ?? {};
    const folder = folderOf(path, root);
    const target = isRegression ? value : folder === undefined ? looseClass : (names.get(folder) ?? folder);
    const skip = (reason: string) => listing.skipped.push({ path, reason });
    if (!present.has(path)) skip(`It is listed in ${manifestName}, but is missing.`);
    else if (!path.startsWith(root)) skip(`Only the pictures in ${root} are for training.`);
    else if (target === undefined)
      skip(isRegression ? `It has no value in ${manifestName}.` : 'It is in no class folder.');
    else listing.samples.push({ path, target, burst });
  }
  if (!isRegression)
    listing.classes = [...new Set([...names.values(), ...listing.samples.map((s) => String(s.target))])];
  return listing;
}

function listPictures(allPaths: string[], files: Map<string, Uint8Array>, archiveName?: string): Listing {
  const paths = allPaths.filter((path) => path !== '' && !isLitter(path) && !path.endsWith('/')).sort(naturalOrder);
  const pictures = paths.filter(hasPictureExtension);
  const [manifestPath] = paths
    .filter((path) => path.split('/').pop() === manifestName)
    .sort((a, b) => a.length - b.length);
  if (pictures.length === 0 && manifestPath === undefined) {
    refuseTeachableModel(paths);
    throw new MidfeaError(
      'BAD_PROJECT',
      'The project holds no pictures. It should have a folder of them for each class.',
    );
  }

  const listing =
    manifestPath === undefined
      ? listFolders(pictures, findRoot(pictures), { format: 1 }, archiveName)
      : listFolders(pictures, manifestPath.slice(0, -manifestName.length), parseManifest(files.get(manifestPath)));
  for (const path of paths) {
    if (!hasPictureExtension(path) && !isManifest(path)) listing.skipped.push({ path, reason: 'It is not a picture.' });
  }
  return listing;
}

/** Works out the classes and samples of an archive or a folder. */
export function listProject({ paths, files }: FileTree, archiveName?: string): Listing {
  const distinct = [...new Set(paths)];
  const listing = listTeachableProject(distinct, files) ?? listPictures(distinct, files, archiveName);
  for (const what of ['samples', 'classes'] as const) {
    const count = listing[what].length;
    if (count > limits[what])
      throw new MidfeaError('TOO_LARGE', `The project has ${count} ${what}, and the limit is ${limits[what]}.`);
  }
  return listing;
}
