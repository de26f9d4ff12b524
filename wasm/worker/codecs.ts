import { decode as decodePng, encode as encodePng, initSync } from '@jsquash/png/codec/pkg/squoosh_png.js';
import { MidfeaError } from '../errors.js';
import { extensionOf } from '../project/files.js';
import { compile } from '../runtime/core.js';
import { isNode } from '../runtime/node.js';
import { decodeInBrowser } from '../source/canvas.js';
import { checkPictureSize, fromPixels, type Picture } from '../source/picture.js';
import type { Framing, Pixels } from '../types.js';
import type { Jpeg } from './jpeg.js';

export async function startPng(address: string): Promise<void> {
  initSync(await compile(address));
}

function pngSize(png: Uint8Array): [width: number, height: number] {
  const header = new DataView(png.buffer, png.byteOffset, png.length);
  return [header.getUint32(16), header.getUint32(20)];
}

/**
 * Samples go through codecs in WebAssembly: the trainer needs their pixels back at once and exactly, while a browser's
 * codecs are asynchronous, and add noise where it resists fingerprinting.
 */
export class Codecs {
  constructor(
    readonly jpeg: Jpeg,
    readonly framing: Framing,
  ) {}

  encodePng({ data, width, height }: Pixels): Uint8Array<ArrayBuffer> {
    return encodePng(
      new Uint8Array(data.buffer, data.byteOffset, data.length),
      width,
      height,
      8,
    ) as Uint8Array<ArrayBuffer>;
  }

  /** Whether a file is as these codecs write samples: of the framed size, with no colour profile or orientation. */
  isSample(file: Uint8Array): boolean {
    const { width, height } = this.framing;
    const head = String.fromCharCode(...file.subarray(0, 200));
    if (extensionOf(file) === 'png')
      return head.startsWith('IDAT', 37) && String(pngSize(file)) === String([width, height]);
    const frameHeader = String.fromCharCode(0xff, 0xc0, 0, 17, 8, height >> 8, height & 255, width >> 8, width & 255);
    return head.startsWith('JFIF', 6) && head.startsWith('\xff\xdb', 20) && head.includes(frameHeader);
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
