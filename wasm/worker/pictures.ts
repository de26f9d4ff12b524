import { fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';
import { decodeSample, encodeSample } from './codecs.js';

// Only the newest pictures, whose features may be yet to extract, are kept as pixels. The rest take half the room as PNG.
const mostUnpacked = 256;
const unpacked = new Set<KeptPicture>();

/** A sample's framed picture, kept without loss. */
export class KeptPicture {
  #pixels?: Pixels;
  #png?: Uint8Array<ArrayBuffer>;

  constructor(pixels: Pixels, png?: Uint8Array<ArrayBuffer>) {
    this.#pixels = pixels;
    this.#png = png;
    unpacked.add(this);
    if (unpacked.size <= mostUnpacked) return;
    const [oldest] = unpacked;
    oldest!.png();
    oldest!.forgetPixels();
  }

  picture(): Picture {
    return this.#pixels ? fromPixels(this.#pixels) : decodeSample(this.#png!);
  }

  png(): Uint8Array<ArrayBuffer> {
    return (this.#png ??= encodeSample(this.#pixels!));
  }

  forgetPixels(): void {
    unpacked.delete(this);
    this.#pixels = undefined;
  }
}
