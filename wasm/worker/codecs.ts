import { decode as decodePng, encode as encodePng, initSync } from '@jsquash/png/codec/pkg/squoosh_png.js';
import { MidfeaError } from '../errors.js';
import { extensionOf } from '../project/files.js';
import { compile } from '../runtime/core.js';
import { isNode } from '../runtime/node.js';
import { decodeInBrowser } from '../source/canvas.js';
import { checkPictureSize, fromPixels, type Picture } from '../source/picture.js';
import { keptSize } from '../train/kept-picture.js';
import type { Pixels } from '../types.js';
import type { Jpeg } from './jpeg.js';

export async function startPng(address: string): Promise<void> {
  initSync(await compile(address));
}

function pngSize(png: Uint8Array): [width: number, height: number] {
  const header = new DataView(png.buffer, png.byteOffset, png.length);
  return [header.getUint32(16), header.getUint32(20)];
}

/** Undefined unless the file is an RGBA PNG or a baseline colour JPEG with nothing before its pixels but their size. */
function plainSize(file: Uint8Array): [width: number, height: number] | undefined {
  const head = String.fromCharCode(...file.subarray(0, 200));
  if (extensionOf(file) === 'png') {
    return head.startsWith('\x08\x06', 24) && head.startsWith('IDAT', 37) ? pngSize(file) : undefined;
  }
  const frame = head.indexOf('\xff\xc0\0\x11\x08');
  if (!head.startsWith('JFIF', 6) || !head.startsWith('\xff\xdb', 20) || frame < 0) return undefined;
  const header = new DataView(file.buffer, file.byteOffset + frame, file.length - frame);
  return [header.getUint16(7), header.getUint16(5)];
}

/**
 * Samples go through codecs in WebAssembly: the trainer needs their pixels back at once and exactly, while a browser's
 * codecs are asynchronous, and add noise where it resists fingerprinting.
 */
export class Codecs {
  constructor(readonly jpeg: Jpeg) {}

  encodePng({ data, width, height }: Pixels): Uint8Array<ArrayBuffer> {
    return encodePng(
      new Uint8Array(data.buffer, data.byteOffset, data.length),
      width,
      height,
      8,
    ) as Uint8Array<ArrayBuffer>;
  }

  /** Whether a file is as these codecs write samples: no larger than is kept, with no colour profile or orientation. */
  isSample(file: Uint8Array): boolean {
    const size = plainSize(file);
    return size !== undefined && String(Object.values(keptSize(...size))) === String(size);
  }

  decodeSample(file: Uint8Array): Picture {
    return extensionOf(file) === 'png' ? fromPixels(decodePng(file)) : this.jpeg.decodeAgain(file);
  }

  async decode(file: Uint8Array): Promise<Picture> {
    try {
      if (!isNode && !this.isSample(file)) {
        return await decodeInBrowser(new Blob([file as BlobPart]), { use: (picture) => picture, packed: true });
      }
      if (extensionOf(file) === 'jpg') return await this.jpeg.decode(file);
      if (extensionOf(file) === 'png') checkPictureSize(...pngSize(file));
      return fromPixels(decodePng(file));
    } catch (cause) {
      if (cause instanceof MidfeaError) throw cause;
      const formats = isNode
        ? ', or not a PNG or an RGB or grey JPEG, which are all that the package reads in Node'
        : '';
      throw new MidfeaError('BAD_IMAGE', `The picture could not be decoded. It is damaged${formats}.`, { cause });
    }
  }
}
