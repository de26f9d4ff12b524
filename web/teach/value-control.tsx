import { computed } from '@preact/signals';
import { project } from '../storage/stores.js';
import { NumberField, Slider } from '../ui/controls.js';

/** The ends that the user has set, whichever way round, widened to take in every number that is there. */
const range = computed(() => {
  const { settings, numbers } = project.view;
  const values = [settings.lowest, settings.highest, ...new Set(numbers.pictures.map(({ value }) => value!))];
  const [min, max] = [Math.min(...values), Math.max(...values)];
  // A power of ten, which gives from a hundred to a thousand positions.
  return { min, max, step: Number(`1e${Math.floor(Math.log10(max - min || 1)) - 2}`) };
});

/** A number to drag or to type. */
export function ValueControl({ label, ...control }: Parameters<typeof NumberField>[0]) {
  return (
    <div class="slider">
      <Slider label={label} {...range.value} {...control} />
      <NumberField label={`${label}, exactly`} {...control} />
    </div>
  );
}
