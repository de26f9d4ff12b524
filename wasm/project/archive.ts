import { Uint8ArrayReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import { checkFileSize } from '../runtime/files.js';
import { archiveFile } from './files.js';

const options = {
  useWebWorkers: false,
  checkCrc32: true,
  filenameEncoding: 'cp437',
  // Nothing is unpacked to a disk, and the layout rules leave out a path that leads elsewhere.
  filenameValidation: 'tolerant',
} as const;

const localHeaderBytes = 30;

export function damagedArchive(cause?: unknown): MidfeaError {
  const advice = 'It is not a zip, or it is damaged or cut short.';
  return new MidfeaError('BAD_PROJECT', `The project could not be unpacked. ${advice}`, { cause });
}

export function checkFileCount(count: number): void {
  if (count <= limits.archiveFiles) return;
  throw new MidfeaError('TOO_LARGE', `An archive may hold ${limits.archiveFiles} files at most.`);
}

/** A zip's entries, in its own order. Nothing is unpacked yet. */
export async function listArchive(archive: Uint8Array): Promise<Entry[]> {
  const entries = [];
  try {
    for await (const entry of new ZipReader(new Uint8ArrayReader(archive), options).getEntriesGenerator()) {
      checkFileCount(entries.push(entry));
    }
  } catch (cause) {
    throw cause instanceof MidfeaError ? cause : damagedArchive(cause);
  }
  for (const { encrypted, filename, rawFilename, offset } of entries) {
    if (encrypted) {
      throw new MidfeaError('BAD_PROJECT', 'The project needs a password. Unpack it, and zip it again without one.');
    }
    // A name that is marked as UTF-8 and is not. Two such folders could become one.
    if (filename.includes('\ufffd') && String(new TextEncoder().encode(filename)) !== String(rawFilename))
      throw damagedArchive();
    // No checksum covers a name, but the archive holds each twice.
    if (rawFilename.some((byte, i) => byte !== archive[offset + localHeaderBytes + i])) throw damagedArchive();
  }
  return entries;
}

export function checkEntrySize({ uncompressedSize }: Entry, path: string): void {
  checkFileSize(uncompressedSize, { ...archiveFile, noun: `file ${path}`, maxBytes: limits.fileBytes });
}

/** Undefined if the entry is damaged. */
export async function unpackEntry(entry: Entry): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const bytes = new Uint8Array(entry.uncompressedSize);
  let filled = 0;
  // An entry that is longer than it claims ends here, with a RangeError.
  const write = (chunk: Uint8Array) => void bytes.set(chunk, (filled += chunk.length) - chunk.length);
  try {
    if (!entry.directory) await entry.getData(new WritableStream({ write }));
    return filled === bytes.length ? bytes : undefined;
  } catch {
    return undefined;
  }
}
