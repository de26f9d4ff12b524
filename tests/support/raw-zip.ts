// A zip writer for what libraries will not write: names as any bytes, and any flags.
import { crc32 } from 'node:zlib';

export interface RawEntry {
  /** Text is written as UTF-8, and marked so. */
  name: string | Uint8Array;
  content: string | Uint8Array;
  flags?: number;
  /** For the Unicode Path field. */
  unicodeName?: string;
}

function little(...fields: [bytes: number, value: number][]): Buffer {
  return Buffer.from(fields.flatMap(([bytes, value]) => Array.from({ length: bytes }, (_, i) => value / 256 ** i)));
}

/** Stored, in the order given. */
export function rawZip(entries: RawEntry[]): Buffer<ArrayBuffer> {
  const [files, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const entry of entries) {
    const [name, content] = [Buffer.from(entry.name), Buffer.from(entry.content)];
    const unicode = Buffer.from(entry.unicodeName ?? '');
    const extra = Buffer.concat(
      entry.unicodeName ? [little([2, 0x7075], [2, unicode.length + 5], [1, 1], [4, crc32(name)]), unicode] : [],
    );
    const flags = entry.flags ?? (typeof entry.name === 'string' ? 0x800 : 0);
    const shared = Buffer.concat([
      little([2, 20], [2, flags], [4, 0], [2, 0x21], [4, crc32(content)]),
      little([4, content.length], [4, content.length], [2, name.length], [2, extra.length]),
    ]);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), shared, little([10, 0], [4, offset]), name, extra);
    files.push(Buffer.concat([Buffer.from('PK\x03\x04'), shared, name, extra, content]));
    offset += files.at(-1)!.length;
  }
  const list = Buffer.concat(directory);
  const end = little([4, 0], [2, entries.length], [2, entries.length], [4, list.length], [4, offset], [2, 0]);
  return Buffer.concat([...files, list, Buffer.from('PK\x05\x06'), end]);
}
