import type { MainModule, Model as CoreModel } from '#core/predict.js';
import { checkEmbedding, copyAsRgba, runEmbedding } from './embedding.js';
import { MidfeaError } from './errors.js';
import { toPrediction } from './prediction.js';
import { checked } from './runtime/core.js';
import { checkOptions, numberOption } from './runtime/options.js';
import { disposeSymbol, Owned } from './runtime/owned.js';
import { smoother } from './smoothing.js';
import { checkPictureSize, fromPixels, stagePicture, type Picture } from './source/picture.js';
import { withPicture } from './source/read.js';
import type * as Public from './types.js';
import { watchFrames } from './watch.js';

/** The embedding that the model must be run with: none if it was trained without one. */
function matchEmbedding(model: CoreModel, embedding?: Public.Embedding): Public.Embedding | undefined {
  const [id, size] = [model.embeddingId(), model.embeddingSize()];
  if (size === 0) return undefined;
  if (embedding) checkEmbedding(embedding);
  if (embedding?.id === id && embedding.size === size) return embedding;
  const given = embedding ? `"${embedding.id}" of ${embedding.size}` : 'none';
  throw new MidfeaError(
    'BAD_EMBEDDING',
    `This model needs the embedding "${id}" of ${size} numbers, but was given ${given}. Pass it as the embedding option.`,
  );
}

export class LoadedModel implements Public.Model {
  readonly kind: Public.Model['kind'];
  readonly labels: readonly string[];
  readonly recipe: string;
  readonly framing: Readonly<Public.Framing>;
  readonly #core: MainModule;
  readonly #model: Owned<CoreModel>;
  readonly #embedding?: Public.Embedding;

  constructor(core: MainModule, file: Uint8Array, embedding?: Public.Embedding) {
    const model = checked(core, core.loadModel(file));
    this.#core = core;
    this.#model = new Owned(model, 'model');
    this.#embedding = matchEmbedding(model, embedding);
    this.kind = model.isRegressor() ? 'regressor' : 'classifier';
    this.labels = Object.freeze(model.labels());
    this.recipe = model.recipe();
    this.framing = Object.freeze(model.framing());
  }

  predict(source: Public.Source): Promise<Public.Prediction> {
    return this.#run(source, (model) => toPrediction(this.#checked(model.predict()), this.labels));
  }

  async *watch(video: Public.Video, options: Public.WatchOptions = {}) {
    const { signal, smoothing } = checkOptions('watch', options, ['signal', 'smoothing']);
    this.#model.get();
    const smooth = smoother(numberOption('smoothing', smoothing, 100));
    yield* watchFrames(video, [signal, this.#model.signal], async (): Promise<Public.LivePrediction> => {
      const start = performance.now();
      const answer = await this.#run(video, (model) => smooth(this.#checked(model.predict()), start));
      return { ...toPrediction(answer, this.labels), milliseconds: performance.now() - start };
    });
  }

  async explain(source: Public.Source, options: Public.ExplainOptions = {}): Promise<Public.HeatMap> {
    const { label, neuron } = checkOptions('explain', options, ['label', 'neuron']);
    const index = label === undefined ? -1 : this.labels.indexOf(label);
    if (label !== undefined && index < 0) {
      throw new MidfeaError('BAD_SETTING', `The model has no class "${label}". Choose one of model.labels.`);
    }
    if (neuron !== undefined && this.neuronClasses()[neuron] === undefined) {
      throw new MidfeaError('BAD_SETTING', `The model has no neuron ${neuron}. Choose an index of neuronClasses().`);
    }
    return this.#run(source, (model, { sourceWidth, sourceHeight }) => {
      const map = neuron === undefined ? model.explainClass(index) : model.explainNeuron(neuron);
      const { data, width, height } = this.#checked(map);
      return { data, width, height, region: this.region(sourceWidth, sourceHeight) };
    });
  }

  stages(source: Public.Source): Promise<Public.Stage[]> {
    return this.#run(source, (model) => this.#checked(model.stages()) as Public.Stage[]);
  }

  embed(source: Public.Source): Promise<Float32Array> {
    return this.#run(source, (model) => this.#checked(model.embed()));
  }

  region(width: number, height: number): Public.Region {
    checkPictureSize(width, height);
    return this.#checked(this.#core.seenRegion(this.framing, width, height));
  }

  filters(): Public.Stage[] {
    return this.#checked(this.#model.get().filters()) as Public.Stage[];
  }

  neuronClasses(): number[] {
    return [...this.#checked(this.#model.get().neuronClasses())];
  }

  dispose(): void {
    this.#model.dispose();
  }

  [disposeSymbol](): void {
    this.dispose();
  }

  #checked<Result>(result: Result) {
    return checked(this.#core, result);
  }

  /** Nothing is awaited between staging the input and using it, so calls may overlap. */
  #run<Result>(source: Public.Source, use: (model: CoreModel, picture: Picture) => Result): Promise<Result> {
    return this.#model.lend(async (model) => {
      const stageAndUse = (picture: Picture) => {
        stagePicture(this.#core, picture);
        return use(model, picture);
      };
      if (!this.#embedding) return withPicture(source, stageAndUse);

      // Two copies, because the embedding is free to change or transfer its own.
      const copy = (read: Picture) =>
        [fromPixels(copyAsRgba(read), read.sourceWidth, read.sourceHeight), copyAsRgba(read)] as const;
      const [picture, pixels] = await withPicture(source, copy, true);
      this.#checked(this.#core.stageEmbedding(await runEmbedding(this.#embedding, pixels)));
      return stageAndUse(picture);
    });
  }
}
