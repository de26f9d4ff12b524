import { limits } from '../limits.js';
import { isAddress, type FileKind } from '../runtime/files.js';
import type { FileInput } from '../types.js';

export const archiveFile: FileKind = { noun: 'project', code: 'BAD_PROJECT', maxBytes: limits.archiveBytes };
export const pictureFile: FileKind = { noun: 'picture', code: 'BAD_IMAGE', maxBytes: limits.fileBytes };

/** The name that a file or an address brings with it. */
export function nameOf(file: FileInput): string | undefined {
  if (!isAddress(file)) return (file as Partial<File>).name;
  const name = String(file)
    .replace(/[?#].*/, '')
    .split(/[\\/]/)
    .pop()!;
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // A path may have a bare percent sign.
  }
}

const signatures: [extension: string, start: RegExp][] = [
  ['png', /^\x89PNG/],
  ['jpg', /^\xff\xd8\xff/],
  ['gif', /^GIF8/],
  ['bmp', /^BM/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['avif', /^.{4}ftypavi/s],
  ['heic', /^.{4}ftyp/s],
  ['tiff', /^(II\*|MM.\*)/s],
];

/** By the picture file's first bytes. */
export function extensionOf(file: Uint8Array): string | undefined {
  const start = String.fromCharCode(...file.subarray(0, 12));
  return signatures.find(([, signature]) => signature.test(start))?.[0];
}
