import { computed, signal } from '@preact/signals';
import { loadModel } from 'midfea';
import { complain, withdrawComplaint } from '../ui/notices.js';
import { messageOf } from '../ui/text.js';
import { taught, taughtStore } from './taught.js';

export interface ModelOption {
  id: string;
  name: string;
  about: string;
  file: URL | Blob;
}

const shipped: ModelOption[] = [
  {
    id: 'sign-digits',
    name: 'Sign-language digits',
    about: 'Fill the frame with one hand, against a plain light wall. Taught on photos by Mavi and Dikle.',
    file: new URL('../../models/sign-digits.midfea', import.meta.url),
  },
  {
    id: 'rock-paper-scissors',
    name: 'Rock, paper, scissors',
    about: 'Point one hand upwards, against a plain light wall. Taught on rendered hands by Laurence Moroney.',
    file: new URL('../../models/rock-paper-scissors.midfea', import.meta.url),
  },
];

const opened = signal<ModelOption>();
export const chosenId = signal('taught');

export const options = computed<ModelOption[]>(() => [
  ...(taught.value
    ? [{ id: 'taught', name: 'Your model', about: 'The one you trained last.', file: taught.value.file }]
    : []),
  ...shipped,
  ...(opened.value ? [opened.value] : []),
]);

/** The model that the Live and Look inside pages share. */
export const chosen = computed(() =>
  taughtStore.loaded.value ? (options.value.find(({ id }) => id === chosenId.value) ?? shipped[0]) : undefined,
);

/** A file that is no model leaves the choice as it was. */
export async function openModel(file: File): Promise<void> {
  try {
    (await loadModel(file)).dispose();
    opened.value = { id: 'opened', name: file.name, about: 'Opened from your device.', file };
    chosenId.value = 'opened';
    withdrawComplaint();
  } catch (error) {
    complain(`“${file.name}” could not be opened. ${messageOf(error)}`);
  }
}
