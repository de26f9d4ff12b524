import { computed } from '@preact/signals';
import type { Report } from 'midfea/train';
import { SavedMap } from '../storage/saved-map.js';

export interface TaughtModel {
  file: Blob;
  /** Its mistakes carry the ids of the project's samples. */
  report: Report;
  /** Of the project as it was trained on. */
  fingerprint: number;
  milliseconds: number;
}

export const taughtStore = new SavedMap<TaughtModel>('model');

/** The model that the studio trained last. */
export const taught = computed(() => taughtStore.entries.value.get('latest'));

export function keepTaught(model: TaughtModel | undefined): void {
  taughtStore.apply([['latest', model]]);
}
