import { MidfeaError } from '../errors.js';
import { isLitter } from './files.js';
import type { Listing } from './listing.js';
import { parseObject, teachableManifestName } from './manifest.js';

/** A project is a flat zip of `<class>-!-<n>.jpg`. Undefined if these files are not one. */
export function listTeachableProject(paths: string[], files: Map<string, Uint8Array>): Listing | undefined {
  const manifest = paths.find((path) => path.split('/').pop() === teachableManifestName);
  if (manifest === undefined) return undefined;
  const { type } = parseObject(files.get(manifest)) ?? {};
  if (type === 'pose' || type === 'audio') {
    throw new MidfeaError(
      'BAD_PROJECT',
      `This is a Teachable Machine ${type} project. midfea reads only image projects: use one of those, or a folder of pictures for each class.`,
    );
  }

  const root = manifest.slice(0, -teachableManifestName.length);
  const samples = paths.flatMap((path) => {
    const isOurs = path.startsWith(root) && !path.startsWith('__MACOSX/');
    const target = isOurs && /^(.+)-!-\d+\.jpg$/s.exec(path.slice(root.length))?.[1];
    return target ? [{ path, target }] : [];
  });
  if (samples.length === 0) return undefined;
  return {
    classes: [...new Set(samples.map(({ target }) => target))],
    samples,
    recipe: 'default',
    mirror: false,
    skipped: [],
  };
}

// What its exports hold: for TensorFlow.js, Keras, SavedModel, TensorFlow Lite with Edge TPU, and Arduino.
const modelFile = /(^|\/)(model\.json|metadata\.json|weights\.bin|saved_model\.pb|[^/]+\.(h5|tflite|ino))$/i;

/** For files among which there is no picture. */
export function refuseTeachableModel(paths: string[]): void {
  if (!paths.some((path) => modelFile.test(path))) return;
  throw new MidfeaError(
    'BAD_PROJECT',
    'This is a Teachable Machine model export, which holds no pictures. In Teachable Machine, choose "Download ' +
      'project as file" from the menu, or "Download Samples" on each class, and open that.',
  );
}

/** A samples download is `<class>-samples.zip`, to which a browser may have added " (1)". */
const samplesDownload = /^(.*\/)?([^/]+)-samples( ?\(\d+\))?\.zip$/i;

export function classOfSamples(archiveName = ''): string {
  return (samplesDownload.exec(archiveName)?.[2] ?? archiveName.replace(/\.zip$/i, '')).normalize('NFC') || 'samples';
}

/** Where the pictures of a samples download belong, if it lies among a project's files. */
export function folderForSamples(path: string): string | undefined {
  const [, parent = '', name, copy = ''] = (!isLitter(path) && samplesDownload.exec(path)) || [];
  return name && `${parent}${name}/${copy && `${copy}-`}`;
}
