import { computed } from '@preact/signals';
import { loadModel } from 'midfea';
import { isOpen, savedSlot } from '../storage/stores.js';
import { openedFile } from './opened-file.js';
import { outdated, taught, type Outdated } from './taught.js';

export interface ModelOption {
  id: 'taught' | 'opened';
  name: string;
  about: string;
  file: Blob;
  outdated?: Outdated | undefined;
}

const choice = savedSlot<Pick<ModelOption, 'id'>>('choice');

export function choose(id: ModelOption['id']): void {
  choice.set({ id });
  openedModel.trouble.value = undefined;
}

const isDetector = 'It is a detector, which finds where things are. Open it on the Detect page.';
export const openedModel = openedFile('opened', loadModel, isDetector, () => choose('opened'));

export const options = computed(() => {
  const all: ModelOption[] = [];
  const [own, opened] = [taught.value, openedModel.get()];
  const about = 'The one you trained last.';
  if (own) all.push({ id: 'taught', name: 'Your model', about, file: own.file, outdated: outdated.value });
  if (opened && isOpen.value) all.push({ id: 'opened', about: 'Opened from your device.', ...opened });
  return all;
});

/** The model that the Live and Look inside pages share. */
export const chosen = computed(() => options.value.find(({ id }) => id === choice.get()?.id) ?? options.value[0]);
