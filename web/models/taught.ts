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

export const latestModel = savedSlot<TaughtModel>('latest');

/** The model that the studio trained last, unless the project has been started over since. */
export const taught = computed(() => {
  const model = latestModel.get();
  return isOpen.value && model && (model.era ?? '') >= project.view.settings.era ? model : undefined;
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
