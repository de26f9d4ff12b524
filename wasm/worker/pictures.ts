import { fromPixels, type Picture } from '../source/picture.js';
import type { Pixels } from '../types.js';
import type { Codecs } from './codecs.js';

type PictureFile = Uint8Array<ArrayBuffer>;

// About 300 camera frames. So many stay as pixels, which costs no time, and become PNG when a file is wanted. Later
// ones are JPEG, at a tenth of the size, so that thousands fit in a tab even while saving holds every file twice.
const mostLosslessPixels = 27_000_000;
// A larger set holds the pixels of its newest samples only, whose features may be yet to extract.
const fewestUnpacked = 8;

/** The samples' whole pictures. Each always gives the same pixels, and so does its file. */
export class PictureStore {
  readonly #codecs: Codecs;
  readonly #areas = new Map<number, number>();
  readonly #pixels = new Map<number, Pixels>();
  readonly #files = new Map<number, PictureFile>();
  #area = 0;

  constructor(codecs: Codecs) {
    this.#codecs = codecs;
  }

  /** `file` is the picture's own, if it came as a sample's file. */
  async keep(id: number, pixels: Pixels, file?: PictureFile): Promise<void> {
    const area = pixels.width * pixels.height;
    const isLarge = this.#area + area > mostLosslessPixels;
    if (!file && isLarge) {
      file = await this.#codecs.jpeg.encode(pixels);
      pixels = await this.#codecs.jpeg.decode(file);
    }
    if (file) this.#files.set(id, file);
    this.#pixels.set(id, pixels);
    this.#areas.set(id, area);
    this.#area += area;
    // Two for each that arrives, so that no one call waits for hundreds.
    for (let packed = 0; isLarge && packed < 2 && this.#pixels.size > fewestUnpacked; packed++) this.#packOldest();
  }

  picture(id: number): Picture {
    const pixels = this.#pixels.get(id);
    return pixels ? fromPixels(pixels) : this.#codecs.decodeSample(this.file(id));
  }

  file(id: number): PictureFile {
    return this.#files.get(id) ?? this.#codecs.encodePng(this.#pixels.get(id)!);
  }

  forget(id: number): void {
    this.#area -= this.#areas.get(id)!;
    for (const held of [this.#areas, this.#pixels, this.#files]) held.delete(id);
  }

  #packOldest(): void {
    const [oldest] = this.#pixels.keys();
    this.#files.set(oldest!, this.file(oldest!));
    this.#pixels.delete(oldest!);
  }
}
