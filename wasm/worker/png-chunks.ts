// What a PNG says about showing its pixels. Browsers and the command act on it, and the decoder used in Node does not.
import type { Pixels } from '../types.js';

const usualGamma = 1 / 2.2;
const orientationTag = 0x112;

function chunksBeforePixels(png: Uint8Array): Map<string, DataView> {
  const file = new DataView(png.buffer, png.byteOffset, png.length);
  const chunks = new Map<string, DataView>();
  for (let at = 8; !chunks.has('IDAT'); at += 12 + file.getUint32(at)) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    chunks.set(type, new DataView(png.buffer, png.byteOffset + at + 8, file.getUint32(at)));
  }
  return chunks;
}

function applyGamma({ data }: Pixels, gamma: number): void {
  if (gamma === 0 || Math.abs(gamma - usualGamma) < 0.01) return;
  const inSrgb = Uint8ClampedArray.from({ length: 256 }, (_, level) => {
    const light = (level / 255) ** (1 / gamma);
    return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
  });
  for (let i = 0; i < data.length; i++) if (i % 4 < 3) data[i] = inSrgb[data[i]!]!;
}

function orientationIn(exif?: DataView): number {
  if (!exif || exif.byteLength < 8) return 1;
  const little = exif.getUint8(0) === 'I'.charCodeAt(0);
  const directory = exif.getUint32(4, little);
  for (let tag = 0, at = directory + 2; at + 12 <= exif.byteLength; tag++, at += 12) {
    if (tag === exif.getUint16(directory, little)) break;
    if (exif.getUint16(at, little) === orientationTag) return exif.getUint16(at + 8, little);
  }
  return 1;
}

function upright({ data, width, height }: Pixels, orientation: number): Pixels {
  const [flipsX, flipsY, swaps] = [
    [2, 3, 7, 8],
    [3, 4, 6, 7],
    [5, 6, 7, 8],
  ].map((those) => those.includes(orientation));
  if (!flipsX && !flipsY && !swaps) return { data, width, height };
  const from = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const to = new Uint32Array(from.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      to[swaps ? x * height + y : y * width + x] =
        from[(flipsY ? height - 1 - y : y) * width + (flipsX ? width - 1 - x : x)]!;
    }
  }
  return { data: new Uint8Array(to.buffer), width: swaps ? height : width, height: swaps ? width : height };
}

/** Takes the RGBA pixels that were decoded from the file, and may change them. */
export function asShown(png: Uint8Array, pixels: Pixels): Pixels {
  const chunks = chunksBeforePixels(png);
  const hasProfile = ['sRGB', 'iCCP', 'cICP'].some((type) => chunks.has(type));
  if (!hasProfile) applyGamma(pixels, (chunks.get('gAMA')?.getUint32(0) ?? 0) / 1e5);
  return upright(pixels, orientationIn(chunks.get('eXIf')));
}
