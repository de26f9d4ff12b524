/// <reference types="@jsquash/jpeg/emscripten-types.d.ts" />
import encoderGlue, { type Encoder } from '@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs';
import decoderGlue, { type MozJPEGModule as Decoder } from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import { instantiate } from '../runtime/core.js';
import { fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';
import type { Setup } from './protocol.js';

// A small picture has no detail to spare, while a model sees a frame at about half the size at which it is kept.
// The frames' quality is what lets 8,000 of them be saved within 1 GB.
const mostPixelsOfSmall = 2 ** 15;
const subsampling = { none: 0, halfSizeColour: 2 };

function start<Codec>(glue: (settings: object) => Promise<Codec>, address: string): Promise<Codec> {
  return instantiate((settings) => glue({ ...settings, printErr() {} }), address);
}

/** MozJPEG decodes, and libjpeg-turbo, which is nine times as fast at it, encodes. Each is fetched when first needed. */
export class Jpeg {
  readonly #binaries: Setup['binaries'];
  #decoder?: Decoder;
  #encoder?: Encoder;

  constructor(binaries: Setup['binaries']) {
    this.#binaries = binaries;
  }

  /** Takes opaque RGBA. */
  async encode({ data, width, height }: Pixels): Promise<Uint8Array<ArrayBuffer>> {
    const encoder = (this.#encoder ??= new (await start(encoderGlue, this.#binaries.jpegEncoder)).JPEGEncoder());
    const rgb = encoder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false });
    for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
      rgb[to] = data[from]!;
      rgb[to + 1] = data[from + 1]!;
      rgb[to + 2] = data[from + 2]!;
    }
    const isSmall = width * height <= mostPixelsOfSmall;
    encoder.setQuality(isSmall ? 95 : 70);
    encoder.setSubSampling(isSmall ? subsampling.none : subsampling.halfSizeColour);
    encoder.setProgressive(0);
    encoder.encode();
    return encoder.getEncodedBuffer().slice();
  }

  async decode(file: Uint8Array): Promise<Picture> {
    const restart = async () => (this.#decoder = await start(decoderGlue, this.#binaries.jpegDecoder));
    if (!this.#decoder) await restart();
    try {
      return this.decodeAgain(file);
    } catch (error) {
      await restart(); // The decoder reports a failure by exiting.
      throw error;
    }
  }

  /** For a file that `decode` has read before. */
  decodeAgain(file: Uint8Array): Picture {
    return fromPixels(this.#decoder!.decode(file as BufferSource, true)!);
  }
}
