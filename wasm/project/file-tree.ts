import type { Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { checkFileSize, readBytes } from '../runtime/files.js';
import type { FolderEntry } from '../train/types.js';
import { checkEntrySize, checkFileCount, damagedArchive, listArchive, unpackEntry } from './archive.js';
import { archiveFile } from './files.js';
import { decodeNames } from './names.js';
import { ruled, type Rules } from './rules.js';

export const damagedInArchive = 'It is damaged, and cannot be unpacked.';

/** The files of an archive or a folder, with each of Teachable Machine's samples downloads as a class folder. */
export class FileTree {
  readonly paths: string[] = [];
  readonly warnings: string[] = [];
  /** For each path. */
  readonly #files: (Entry | Blob)[] = [];
  readonly #rules: Rules;
  readonly #encoding?: string;
  #unpackedBytes = 0;

  constructor(rules: Rules, encoding?: string) {
    this.#rules = rules;
    this.#encoding = encoding;
  }

  async addArchive(archive: Uint8Array, name = ''): Promise<this> {
    const entries = await listArchive(archive).catch((error: unknown) => {
      ruled(this.#rules, this.#rules.refuseExportedModel(name));
      throw error;
    });
    return this.#addAll(this.#pathsOf(entries), entries);
  }

  addFolder(entries: readonly FolderEntry[]): Promise<this> {
    const paths = this.#tidy(entries.map(({ path }) => ({ text: path, guessed: false })));
    const files = entries.map(({ file }) => file);
    return this.#addAll(paths, files);
  }

  /** Throws unless these files are small enough to unpack. */
  reserve(files: number[]): void {
    for (const file of files) this.#reserve(this.#files[file]!, this.paths[file]!);
  }

  /** Undefined if the file is damaged. */
  bytes(file: number): Promise<Uint8Array | undefined> {
    return read(this.#files[file]!);
  }

  /** Undefined if the file is damaged. */
  async blob(file: number): Promise<Blob | undefined> {
    const held = this.#files[file]!;
    if (!isEntry(held)) return held;
    const bytes = await unpackEntry(held);
    return bytes && new Blob([bytes]);
  }

  async #addAll(paths: string[], files: (Entry | Blob)[]): Promise<this> {
    for (const [index, path] of paths.entries()) {
      const file = files[index]!;
      const prefix = ruled(this.#rules, this.#rules.samplesPrefix(path));
      if (prefix === '') {
        this.#add(path, file);
        continue;
      }
      this.#reserve(file, path);
      const download = await read(file);
      if (!download) throw damagedArchive();
      const entries = await listArchive(download);
      this.#pathsOf(entries).forEach((inner, entry) => this.#add(prefix + inner, entries[entry]!));
    }
    return this;
  }

  #add(path: string, file: Entry | Blob): void {
    this.paths.push(path);
    this.#files.push(file);
    if (isEntry(file)) checkFileCount(this.paths.length);
  }

  #reserve(file: Entry | Blob, path: string): void {
    if (!isEntry(file)) return;
    checkEntrySize(file, path);
    checkFileSize((this.#unpackedBytes += file.uncompressedSize), { ...archiveFile, noun: 'unpacked project' });
  }

  #pathsOf(entries: Entry[]): string[] {
    const { names, warning } = decodeNames(entries, this.#encoding);
    if (warning) this.warnings.push(warning);
    return this.#tidy(names);
  }

  #tidy(written: { text: string; guessed: boolean }[]): string[] {
    return ruled(this.#rules, this.#rules.tidyPaths(written)).map((path) => path.normalize('NFC'));
  }
}

function isEntry(file: Entry | Blob): file is Entry {
  return 'rawFilename' in file;
}

function read(file: Entry | Blob): Promise<Uint8Array | undefined> {
  return isEntry(file) ? unpackEntry(file) : readBytes(file, archiveFile);
}
