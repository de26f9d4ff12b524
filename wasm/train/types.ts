import type { Embedding, FileInput, Framing, Model, Region, Source } from '../types.js';

/** A class name, or a number for regression. */
export type Target = string | number;

/** `default` suits anything. `compact` is for a steady setting, at the least download and time. */
export type RecipeName = 'default' | 'compact';

export interface Sample {
  readonly id: number;
  readonly target: Target;
  readonly burst?: number;
}

export interface SampleOptions {
  /** Give the frames of one recording the same value: validation holds them out together. */
  burst?: number | string;
}

export interface Progress {
  /** In plain words, such as "extracting features". */
  phase: string;
  /** Of that phase, from 0 to 1. */
  fraction: number;
}

export interface TrainOptions {
  onProgress?: (progress: Progress) => void;
  /** Makes `train` reject with the signal's reason. The samples stay. */
  signal?: AbortSignal;
}

export interface Mistake {
  /** The sample, as `add` numbered it. */
  id: number;
  label: string;
  predicted: string;
  confidence: number;
}

/** How training did on samples that were held out with their whole burst. A figure is null where none could be. */
export interface Report {
  samples: number;
  /** How many of the samples the figures come from. */
  validated: number;
  accuracy: number | null;
  meanClassAccuracy: number | null;
  /** Regressors only. */
  meanAbsoluteError: number | null;
  /** In the order of the model's labels. */
  classes: { label: string; samples: number; validated: number; accuracy: number | null }[];
  /** `confusion[truth][predicted]`, in the order of the model's labels. */
  confusion: number[][];
  /** The most confident first. */
  mistakes: Mistake[];
  /** Whole sentences for the user: what could not be validated, and why. */
  warnings: string[];
}

export interface TrainedModel extends Model {
  readonly report: Report;
  /** The model file, for `loadModel` and the command line. */
  save(): Uint8Array<ArrayBuffer>;
}

export interface TrainerOptions {
  /** An archive to start from: anything that `readProject` takes. */
  project?: FileInput;
  embedding?: Embedding;
  /** Overrides the project's. */
  recipe?: RecipeName;
  /** Overrides the project's. */
  mirror?: boolean;
}

/** A file of an archive that was left out. */
export interface Skipped {
  path: string;
  reason: string;
}

/** Calls take effect in the order in which they are made, whether or not you wait for each. */
export interface Trainer extends Disposable {
  /** In order. One that came only from `add` or `move` goes when its last sample does. */
  readonly classes: readonly string[];
  readonly samples: readonly Sample[];
  /** The pictures of `options.project` that could not be read. */
  readonly skipped: readonly Skipped[];
  readonly recipe: RecipeName;
  /** It follows the recipe. */
  readonly framing: Readonly<Framing>;

  /** Reads the source as it is now, unmirrored, and gives the sample's id. */
  add(source: Source, target: Target, options?: SampleOptions): Promise<number>;
  remove(id: number): Promise<void>;
  /** Gives a sample another class or number. */
  move(id: number, target: Target): Promise<void>;
  /** The whole frame as it is kept, unmirrored and at most 256 px on its short side. Adding it gives the same sample. */
  picture(id: number): Promise<Blob>;

  /** Declares a class, which then stays even when empty. `index` places it, or moves it if it exists. */
  addClass(name: string, index?: number): Promise<void>;
  renameClass(name: string, newName: string): Promise<void>;
  /** Removes its samples too. */
  removeClass(name: string): Promise<void>;

  /** Whether models flip their input, as a selfie preview does. It applies to the samples so far as well. */
  setMirror(mirror: boolean): Promise<void>;
  /** Later models use this recipe, on the samples so far as well. */
  setRecipe(recipe: RecipeName): Promise<void>;
  /** The part of a source of this size that a model will see. */
  region(width: number, height: number): Region;

  /** Trains on the samples as they stand at this call; later changes count from the next. */
  train(options?: TrainOptions): Promise<TrainedModel>;
  /** A zip of class folders, which `createTrainer` and `midfea train` both read. */
  saveProject(): Promise<Uint8Array<ArrayBuffer>>;
  /** Stops the worker and frees the samples. Trained models live on. */
  dispose(): void;
}

export interface ProjectSample {
  /** Within the archive. */
  path: string;
  target: Target;
  burst?: number;
  /** Not yet decoded: `Trainer.add` rejects it if it is damaged. */
  picture: Blob;
}

export interface Project {
  /** In order, with the empty ones. None in a regression project. */
  classes: string[];
  samples: ProjectSample[];
  recipe: RecipeName;
  mirror: boolean;
  skipped: Skipped[];
}

export interface ReadProjectOptions {
  /** The archive's file name, which names the class of a samples download. A `File` or an address brings its own. */
  name?: string;
}

/** A file of a dropped or picked folder. */
export interface FolderEntry {
  /** With forward slashes, such as a file's `webkitRelativePath`. */
  path: string;
  file: Blob;
}

/** What `writeProject` needs. */
export interface ProjectContents {
  classes: readonly string[];
  samples: readonly { target: Target; burst?: number; picture: Blob }[];
  /** `default` unless set. */
  recipe?: RecipeName;
  mirror: boolean;
}
