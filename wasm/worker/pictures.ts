import { fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';
import type { Codecs } from './codecs.js';

type PictureFile = Uint8Array<ArrayBuffer>;

// Only the newest pictures, whose features may be yet to extract, are held as pixels. The rest take half the room as PNG.
const mostUnpacked = 320;
// Saving holds every file twice. Past this, which is 3,000 to 6,000 samples, new ones are kept as JPEG to stay in 1 GB.
const mostLosslessBytes = 2 ** 27;

/** The samples' framed pictures. Each always gives the same pixels, and so does its file. */
export class PictureStore {
  readonly #codecs: Codecs;
  readonly #pixels = new Map<number, Pixels>();
  readonly #files = new Map<number, PictureFile>();
  #fileBytes = 0;

  constructor(codecs: Codecs) {
    this.#codecs = codecs;
  }

  /** `file` is the picture's own, if it came as a sample's file. */
  async keep(id: number, pixels: Pixels, file?: PictureFile): Promise<void> {
    if (!file && this.#fileBytes > mostLosslessBytes) {
      file = await this.#codecs.jpeg.encode(pixels);
      pixels = await this.#codecs.jpeg.decode(file);
    }
    if (file) this.#keepFile(id, file);
    if (this.#pixels.set(id, pixels).size <= mostUnpacked) return;
    const [oldest] = this.#pixels.keys();
    this.file(oldest!);
    this.#pixels.delete(oldest!);
  }

  picture(id: number): Picture {
    const pixels = this.#pixels.get(id);
    return pixels ? fromPixels(pixels) : this.#codecs.decodeSample(this.file(id));
  }

  file(id: number): PictureFile {
    return this.#files.get(id) ?? this.#keepFile(id, this.#codecs.encodePng(this.#pixels.get(id)!));
  }

  forget(id: number): void {
    this.#fileBytes -= this.#files.get(id)?.length ?? 0;
    this.#files.delete(id);
    this.#pixels.delete(id);
  }

  #keepFile(id: number, file: PictureFile): PictureFile {
    this.#files.set(id, file);
    this.#fileBytes += file.length;
    return file;
  }
}
