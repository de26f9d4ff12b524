import type { Trained } from '#core/train.js';
import type { Report } from '../train/types.js';
import type { Contents } from './protocol.js';

/** `publicIds` turns the core's sample numbers into those that `add` gave out. */
export function readReport(trained: Trained, { classes, samples }: Contents, publicIds: Map<number, number>): Report {
  const confusion = classes.map((_, truth) => [...trained.confusionRow(truth)]);
  return {
    samples: trained.samples(),
    validated: trained.validated(),
    accuracy: trained.accuracy(),
    meanClassAccuracy: trained.meanClassAccuracy(),
    meanAbsoluteError: trained.meanAbsoluteError(),
    classes: classes.map((label, truth) => ({
      label,
      samples: samples.filter(({ target }) => target === label).length,
      validated: confusion[truth]!.reduce((sum, count) => sum + count, 0),
      accuracy: trained.classAccuracy(truth),
    })),
    confusion,
    mistakes: trained.mistakes().map(({ sample, truth, predicted, confidence }) => ({
      id: publicIds.get(sample)!,
      label: classes[truth]!,
      predicted: classes[predicted]!,
      confidence,
    })),
    worst: trained
      .worst()
      .map(({ sample, truth, predicted }) => ({ id: publicIds.get(sample)!, value: truth, predicted })),
    scope: trained.scope(),
    warnings: trained.warnings(),
  };
}
