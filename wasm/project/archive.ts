import { strToU8, unzipSync, type UnzipFileInfo } from 'fflate';
import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import { checkFileSize } from '../runtime/files.js';
import { embeddingsName } from './embeddings.js';
import { archiveFile, hasPictureExtension, tidyPath } from './files.js';
import { isManifest } from './manifest.js';
import { folderForSamples } from './teachable-machine.js';

/** macOS writes names in UTF-8 without saying so, which makes them read as Latin-1. */
function pathOf(name: string): string {
  try {
    if (/^[\0-\xff]*$/.test(name)) name = new TextDecoder('utf-8', { fatal: true }).decode(strToU8(name, true));
  } catch {
    // It was not UTF-8 after all.
  }
  // Old Windows tools separate folders by backslashes. In Teachable Machine's names, one belongs to the class.
  return tidyPath(name.includes('-!-') ? name : name.replaceAll('\\', '/'));
}

function unzip(archive: Uint8Array, filter: (file: UnzipFileInfo) => boolean) {
  try {
    return Object.entries(unzipSync(archive, { filter }));
  } catch (cause) {
    if (cause instanceof MidfeaError) throw cause;
    const advice = 'It is not a zip, or it is damaged, cut short or has a password.';
    throw new MidfeaError('BAD_PROJECT', `The project could not be unpacked. ${advice}`, { cause });
  }
}

/** The files of a project: every path, and the contents of the pictures and manifests that came in zips. */
export class FileTree {
  readonly paths: string[] = [];
  readonly files = new Map<string, Uint8Array>();
  #unpackedBytes = 0;

  /** Checks every size before it unpacks anything. Samples downloads at the first level of nesting become folders. */
  unpack(archive: Uint8Array, folder = ''): this {
    const innerFolder = (path: string) => (folder === '' ? folderForSamples(path) : undefined);
    const isNeeded = (path: string) =>
      hasPictureExtension(path) || isManifest(path) || path === embeddingsName || innerFolder(path) !== undefined;

    unzip(archive, ({ name, size, originalSize }) => {
      const path = pathOf(name);
      if (!innerFolder(path)) this.paths.push(folder + path);
      this.#count(path, isNeeded(path) ? Math.max(size, originalSize) : 0);
      return false;
    });
    for (const [name, bytes] of unzip(archive, ({ name }) => isNeeded(pathOf(name)))) {
      const path = pathOf(name);
      if (innerFolder(path)) this.unpack(bytes, innerFolder(path));
      else this.files.set(folder + path, bytes);
    }
    return this;
  }

  #count(path: string, bytes: number): void {
    if (this.paths.length > limits.archiveFiles) {
      throw new MidfeaError('TOO_LARGE', `An archive may hold ${limits.archiveFiles} files at most.`);
    }
    checkFileSize(bytes, { ...archiveFile, noun: `file ${path}`, maxBytes: limits.fileBytes });
    checkFileSize((this.#unpackedBytes += bytes), { ...archiveFile, noun: 'unpacked project' });
  }
}
