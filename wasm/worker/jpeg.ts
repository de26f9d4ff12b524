/// <reference types="@jsquash/jpeg/emscripten-types.d.ts" />
import decoderGlue, { type MozJPEGModule as Decoder } from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import encoderGlue, { type MozJPEGModule as Encoder } from '@jsquash/jpeg/codec/enc/mozjpeg_enc.js';
import { defaultOptions } from '@jsquash/jpeg/meta.js';
import { instantiate } from '../runtime/core.js';
import { fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';
import type { Setup } from './protocol.js';

// Nearly lossless, with full-size colour, and without the encoder's slow searches for a smaller file.
const options = {
  ...defaultOptions,
  quality: 95,
  baseline: true,
  progressive: false,
  optimize_coding: false,
  auto_subsample: false,
  chroma_subsample: 1,
};

function start<Codec>(glue: (settings: object) => Promise<Codec>, address: string): Promise<Codec> {
  return instantiate((settings) => glue({ ...settings, printErr() {} }), address);
}

/** MozJPEG, which is fetched only when it is first needed. */
export class Jpeg {
  readonly #binaries: Setup['binaries'];
  #decoder?: Decoder;
  #encoder?: Encoder;

  constructor(binaries: Setup['binaries']) {
    this.#binaries = binaries;
  }

  async encode({ data, width, height }: Pixels): Promise<Uint8Array<ArrayBuffer>> {
    this.#encoder ??= await start(encoderGlue, this.#binaries.jpegEncoder);
    return this.#encoder.encode(data as BufferSource, width, height, options).slice();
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
