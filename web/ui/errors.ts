import { MidfeaError, type ErrorCode } from 'midfea';

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is MidfeaError =>
  error instanceof MidfeaError && codes.includes(error.code);

export const notDownloaded = 'Part of this site could not be downloaded. Check your connection, and try again.';
export const unreadable = 'It could not be read. It may have been moved or deleted.';

/** What went wrong, for someone who is no programmer. The package's messages name addresses, headers and functions. */
export function inPlainWords(error: unknown): string {
  if (hasCode(error, 'FETCH_FAILED')) return notDownloaded;
  if (hasCode(error, 'UNSUPPORTED') && /worker|Could not compile/.test(error.message))
    return 'Part of this site did not start. Check your connection and try again, or use an up-to-date browser.';
  if (hasCode(error, 'OUT_OF_MEMORY')) return 'The browser ran out of memory. Close other tabs, or use fewer pictures.';
  if (hasCode(error, 'BAD_EMBEDDING')) return 'It works only together with another network, which this site lacks.';
  if (error instanceof DOMException && ['NotFoundError', 'NotReadableError'].includes(error.name)) return unreadable;
  return error instanceof Error ? error.message : String(error);
}

/** Why a picture file could not be decoded. */
export function whyUndecodable(name: string): string {
  const format = /\.(hei[cf]|tiff?|jxl)$/i.exec(name)?.[1]?.toUpperCase();
  return format
    ? `This browser cannot open ${format} pictures. Save it as JPEG.`
    : 'It is damaged, or is not a picture that this browser can open.';
}
