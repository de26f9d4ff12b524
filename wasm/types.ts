/// <reference lib="dom" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

/** Rows of grey, RGB or RGBA bytes with no gaps. Transparent parts count as white. */
export interface Pixels {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** An object that holds a source, as p5.js's captures, graphics and images do. */
export type Wrapped<Inner> = { readonly elt: Inner } | { readonly canvas: Inner };

/** A video element, or a capture or video of p5.js. */
export type Video = HTMLVideoElement | { readonly elt: HTMLVideoElement };

/** Anything that holds a picture. Node takes only `Pixels`. */
export type Source =
  | Pixels
  | ImageData
  | HTMLVideoElement
  | HTMLImageElement
  | HTMLCanvasElement
  | OffscreenCanvas
  | ImageBitmap
  | VideoFrame
  | Blob
  | Wrapped<HTMLVideoElement | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas>;

/** A file's address or its bytes. In Node a string may also be a path. */
export type FileInput = string | URL | Blob | ArrayBuffer | ArrayBufferView;

/** A rectangle in the source's own pixels, before any mirroring. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How a source becomes the model's input. */
export interface Framing {
  width: number;
  height: number;
  fit: 'cover' | 'contain' | 'stretch';
  /** The model flips each source left to right itself, so never pass it a flipped one. */
  mirror: boolean;
}

/** Features from elsewhere, such as a pretrained network, joined to midfea's own. */
export interface Embedding {
  /** Saved in the model, which then refuses any other embedding. */
  id: string;
  size: number;
  /** Gets the whole source as RGBA, unmirrored: an `ImageData` wherever that exists. Calls never overlap. */
  embed(picture: Pixels): ArrayLike<number> | Promise<ArrayLike<number>>;
}

export interface RankedClass {
  label: string;
  /** The class's probability. */
  confidence: number;
}

export interface Prediction {
  /** The best class, even when `unknown`. Empty for a regressor. */
  label: string;
  /** The label's probability. 0 for a regressor. */
  confidence: number;
  /** The picture is unlike all the classes. */
  unknown: boolean;
  /** The measure behind `unknown`, which is set above 1. */
  novelty: number;
  /** Each class's probability, in an object without a prototype. `Model.labels` gives the order. */
  scores: Record<string, number>;
  /** Every class, best first. Empty for a regressor. */
  ranking: RankedClass[];
  /** A regressor's answer. */
  value?: number;
}

export interface LivePrediction extends Prediction {
  /** The time from reading this frame to its scores. */
  milliseconds: number;
}

export interface WatchOptions {
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
  /** The time constant of the running average, in milliseconds: 100 unless set, and 0 for none. */
  smoothing?: number;
}

export interface ExplainOptions {
  /** The class to find evidence for: the predicted one unless set. */
  label?: string;
  /** Shows what this NS neuron responds to, in place of a class. */
  neuron?: number;
}

/** Evidence from 0 to 1, row by row. It covers `region`, the same way round as the source. */
export interface HeatMap {
  data: Float32Array;
  width: number;
  height: number;
  region: Region;
}

/** One stage's maps, or its filters. */
export interface Stage {
  /** Such as "shape"; empty for what all streams share. */
  stream: string;
  /** Such as "soft convolution". */
  name: string;
  /** `picture` is red, green and blue from 0 to 1; `magnitudes` are 0 or more; `deviations` lie either side of 0. */
  kind: 'picture' | 'magnitudes' | 'deviations' | 'words';
  width: number;
  height: number;
  channels: number;
  /** Channel by channel, row by row. */
  data: Float32Array;
}

export interface Model extends Disposable {
  readonly kind: 'classifier' | 'regressor';
  /** The classes in order. Empty for a regressor. */
  readonly labels: readonly string[];
  readonly recipe: string;
  readonly framing: Readonly<Framing>;

  predict(source: Source): Promise<Prediction>;
  /** A smoothed prediction for each new frame, skipping those that pass while you are busy. It ends with the video. */
  watch(video: Video, options?: WatchOptions): AsyncGenerator<LivePrediction, void>;
  explain(source: Source, options?: ExplainOptions): Promise<HeatMap>;
  /** Every stage's maps, from the framed picture to the activations of the NS neurons, which come last. */
  stages(source: Source): Promise<Stage[]>;
  /** The unit-length features before the NS layer. */
  embed(source: Source): Promise<Float32Array>;

  /** The part of a source of this size that the model sees. */
  region(width: number, height: number): Region;
  /** The learned filters of each stage that has some, a channel each. */
  filters(): Stage[];
  /** For each NS neuron, the index in `labels` of the class it fires for; for a regressor, its bin of targets. */
  neuronClasses(): number[];
  /** Frees the model's memory now, and ends its `watch` loops. The garbage collector does it otherwise. */
  dispose(): void;
}

export interface LoadOptions {
  embedding?: Embedding;
  signal?: AbortSignal;
}
