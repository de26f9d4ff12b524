import type { ErrorCode } from '../errors.js';
import type { Listing } from '../project/layout.js';
import type { Progress, ReadProjectOptions, RecipeName, Report, Sample } from '../train/types.js';
import type { Framing, Pixels } from '../types.js';

/** What the features depend on. */
export interface Settings {
  recipe: RecipeName;
  mirror: boolean;
}

export interface Setup {
  /** The page's side finds the addresses, since that is where a bundler rewrites them. */
  binaries: { train: string; layout: string; png: string; jpegDecoder: string; jpegEncoder: string };
  settings: Settings;
  embedding?: { id: string; size: number };
}

/** A picture file, or the place of one in the open project. */
export type PictureFile = { bytes: Uint8Array } | { file: number };

export interface Contents {
  classes: string[];
  samples: Sample[];
}

/** What the training worker does on request. */
export interface Requests {
  start(setup: Setup): Promise<Framing>;
  /** Keeps the archive's files until `closeProject`. `embedded` says that it has the embedding's values as well. */
  openProject(archive: Uint8Array, options: ReadProjectOptions): Promise<Listing & { embedded: boolean }>;
  closeProject(): void;
  /** As RGBA. */
  decode(file: PictureFile): Promise<Pixels>;
  /** Pixels come as `keptPicture` gives them. */
  add(sample: Sample, picture: PictureFile | Pixels, embedding?: Float32Array): Promise<void>;
  remove(ids: number[]): void;
  change(settings: Settings): Framing;
  picture(id: number): Uint8Array<ArrayBuffer>;
  train(
    run: number,
    contents: Contents,
    sensitivity: number | null,
  ): Promise<{ file: Uint8Array<ArrayBuffer>; report: Report }>;
  cancel(run: number): void;
  saveProject(contents: Contents, settings: Settings): Uint8Array<ArrayBuffer>;
}

export interface Request {
  call: number;
  method: keyof Requests;
  parameters: unknown[];
}

export type Reply =
  | { call: number; result: unknown }
  | { call: number; error: { code: ErrorCode; message: string } }
  | { run: number; progress: Progress };
