import { computed } from '@preact/signals';
import type { Mistake, Report } from 'midfea/train';
import { fingerprintOf } from '../project/digest.js';
import type { Id } from '../project/entries.js';
import { isOpen, project, savedSlot } from '../storage/stores.js';

/** Version 0.1 stored numbers for the fingerprint and the pictures' ids, and no `classIds` or `era`. */
export interface TaughtModel {
  file: Blob;
  report: Omit<Report, 'mistakes'> & { mistakes: (Omit<Mistake, 'id'> & { id: Id | number })[] };
  /** In the order of the model's labels. */
  classIds?: Id[];
  /** Of the project as it was trained on. */
  fingerprint: string | number;
  era?: Id;
  /** Whether any take was marked as a person or place. */
  grouped?: boolean;
  milliseconds: number;
}

export interface Outdated {
  reason: string;
  /** The model's labels whose classes have gone. */
  deleted: ReadonlySet<string>;
}

const latestModels = { classes: savedSlot<TaughtModel>('latest'), number: savedSlot<TaughtModel>('latest number') };
const isOfThisEra = (model: TaughtModel) => (model.era ?? '') >= project.view.settings.era;

export function keepTaught(model: TaughtModel): void {
  latestModels[project.view.settings.task].set(model);
}

/** A model from before the project was started over is kept only in case that is undone. */
export function forgetEarlierModels(): void {
  for (const slot of Object.values(latestModels)) {
    const model = slot.get();
    if (model && !isOfThisEra(model)) slot.set(undefined);
  }
}

/** The model that the studio trained last for the chosen task, unless the project has been started over since. */
export const taught = computed(() => {
  const model = latestModels[project.view.settings.task].get();
  return isOpen.value && model && isOfThisEra(model) ? model : undefined;
});

export const fingerprint = computed(() => fingerprintOf(project.view));

/** The class that each of the model's labels stands for, whatever it is called by now. */
export const classesByLabel = computed(() => {
  const { report, classIds } = taught.value ?? {};
  const present = new Map(project.view.classes.map((each) => [classIds ? each.id : each.name, each]));
  return new Map(report?.classes.map(({ label }, index) => [label, present.get(classIds?.[index] ?? label)]));
});

/** Set while the taught model is not what training would give now. */
export const outdated = computed<Outdated | undefined>(() => {
  const model = taught.value;
  if (!model || model.fingerprint === fingerprint.value) return undefined;
  return {
    reason: model.classIds
      ? 'The project has changed since it was trained.'
      : 'An earlier version of this site made it.',
    deleted: new Set([...classesByLabel.value].filter(([, present]) => !present).map(([label]) => label)),
  };
});
