import { computed } from '@preact/signals';
import { activity } from './jobs/activity.js';

export const recordingText = computed(() => (activity.value?.kind === 'recording' ? activity.value.text : undefined));

/** For the viewfinder's caption. */
export function RecordingChip() {
  return (
    <span class={recordingText.value ? 'chip recording' : 'visually-hidden'} role="status">
      {recordingText.value}
    </span>
  );
}
