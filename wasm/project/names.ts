import type { Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { MidfeaError } from '../errors.js';

type Decode = (bytes: Uint8Array) => string;

// Windows's code page for archives in Western Europe, from 128 up. TextDecoder does not have it.
const cp850 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
  '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\xad±‗¾¶§÷¸°¨·¹³²■\xa0';

/** Undefined for code page 437, in which the zip reader gives names already. Throws for an unknown encoding. */
export function decoderFor(encoding: string): Decode | undefined {
  if (/^(cp|ibm)437$/i.test(encoding)) return undefined;
  if (/^(cp|ibm)850$/i.test(encoding)) {
    return (bytes) => Array.from(bytes, (byte) => cp850[byte - 128] ?? String.fromCharCode(byte)).join('');
  }
  try {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    return (bytes) => decoder.decode(bytes);
  } catch {
    const advice = 'Use one such as shift_jis, gbk or cp850.';
    throw new MidfeaError('BAD_SETTING', `There is no encoding "${encoding}" for names. ${advice}`);
  }
}

const isUnmarked = (entry: Entry) => !entry.filenameUTF8 && entry.rawFilename.some((byte) => byte > 127);

/** Undefined if some name is not in that encoding. */
function namesIn(encoding: string, entries: Entry[]): string[] | undefined {
  const decode = decoderFor(encoding);
  try {
    return entries.map((entry) => (decode && isUnmarked(entry) ? decode(entry.rawFilename) : entry.filename));
  } catch {
    return undefined;
  }
}

/** The names of an archive's entries, with a warning if their encoding is a guess. */
export function decodeNames(entries: Entry[], encoding?: string) {
  // One guess for all, since under two of them different names could come out the same. macOS marks no UTF-8.
  const used = encoding ?? (namesIn('UTF-8', entries) ? 'UTF-8' : 'cp437');
  const texts = namesIn(used, entries);
  if (!texts) throw new MidfeaError('BAD_PROJECT', `The project has names that are not in the encoding ${used}.`);
  const example = encoding === undefined ? texts[entries.findIndex(isUnmarked)] : undefined;
  return {
    names: entries.map((entry, index) => ({
      text: texts[index]!,
      guessed: encoding === undefined && used === 'cp437' && isUnmarked(entry),
    })),
    warning:
      example &&
      `The archive does not mark the encoding of its names, so ${used} is a guess. If "${example}" is wrong, name ` +
        'the encoding, such as shift_jis, gbk or cp850.',
  };
}
