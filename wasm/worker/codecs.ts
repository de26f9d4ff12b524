import decodeJpeg, { init as startJpeg } from '@jsquash/jpeg/decode.js';
import { decode as decodePng, encode, initSync as startPng } from '@jsquash/png/codec/pkg/squoosh_png.js';
import { MidfeaError } from '../errors.js';
import { extensionOf } from '../project/files.js';
import { compile } from '../runtime/core.js';
import { isNode } from '../runtime/node.js';
import { decodeInBrowser } from '../source/canvas.js';
import { checkPictureSize, fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';

// Samples go through a PNG codec of our own: the trainer needs their pixels back at once and exactly, while a browser's
// is asynchronous, and adds noise where it resists fingerprinting.

let jpegAddress: string;
let jpegBinary: WebAssembly.Module | undefined;

export async function startCodecs(binaries: { png: string; jpeg: string }): Promise<void> {
  startPng(await compile(binaries.png));
  jpegAddress = binaries.jpeg;
}

export function encodeSample({ data, width, height }: Pixels): Uint8Array<ArrayBuffer> {
  return encode(new Uint8Array(data.buffer, data.byteOffset, data.length), width, height, 8) as Uint8Array<ArrayBuffer>;
}

export function decodeSample(png: Uint8Array): Picture {
  return fromPixels(decodePng(png));
}

function pngSize(png: Uint8Array): [width: number, height: number] {
  const header = new DataView(png.buffer, png.byteOffset, png.length);
  return [header.getUint32(16), header.getUint32(20)];
}

/** Whether this is a PNG of the given size, with no colour profile or orientation to apply, as `encodeSample` writes. */
export function isSample(file: Uint8Array, { width, height }: { width: number; height: number }): boolean {
  const secondChunk = String.fromCharCode(...file.subarray(37, 41));
  return extensionOf(file) === 'png' && secondChunk === 'IDAT' && String(pngSize(file)) === String([width, height]);
}

async function readJpeg(file: Uint8Array): Promise<Picture> {
  const restart = async () => {
    jpegBinary ??= await compile(jpegAddress);
    await (startJpeg as (binary: WebAssembly.Module, options: object) => Promise<void>)(jpegBinary, { printErr() {} });
  };
  if (!jpegBinary) await restart();
  try {
    return fromPixels(await decodeJpeg(file as unknown as ArrayBuffer, { preserveOrientation: true }));
  } catch (error) {
    await restart(); // The decoder reports a failure by exiting.
    throw error;
  }
}

export async function decodeFile(file: Uint8Array, sampleSize: { width: number; height: number }): Promise<Picture> {
  try {
    if (isSample(file, sampleSize)) return decodeSample(file);
    if (!isNode) return await decodeInBrowser(new Blob([file as BlobPart]));
    if (extensionOf(file) === 'jpg') return await readJpeg(file);
    if (extensionOf(file) === 'png') checkPictureSize(...pngSize(file));
    return decodeSample(file);
  } catch (cause) {
    if (cause instanceof MidfeaError) throw cause;
    const formats = isNode ? ', or not a PNG or an RGB or grey JPEG, which are all that the package reads in Node' : '';
    throw new MidfeaError('BAD_IMAGE', `The picture could not be decoded. It is damaged${formats}.`, { cause });
  }
}
