import type { ReadonlySignal } from '@preact/signals';
import type { Model, Stage } from 'midfea';
import { useMemo } from 'preact/hooks';
import { classStyle } from '../ui/colour.js';
import { percent } from '../ui/text.js';

interface NeuronsProps {
  model: Model;
  stages: ReadonlySignal<Stage[]>;
  selected: number | undefined;
  onSelect: (neuron: number | undefined) => void;
}

/** The NS layer: a row of lamps for each class. */
export function Neurons({ model, stages, selected, onSelect }: NeuronsProps) {
  const groups = useMemo(() => {
    const byClass = new Map<number, number[]>();
    model.neuronClasses().forEach((owner, neuron) => byClass.set(owner, [...(byClass.get(owner) ?? []), neuron]));
    return [...byClass].sort(([a], [b]) => a - b);
  }, [model]);
  if (groups.length === 0) return null;

  const activations = stages.value.at(-1)?.data;
  return (
    <section class="panel" aria-labelledby="neurons-heading">
      <h2 id="neurons-heading">Selective (NS) neurons</h2>
      <p class="hint">
        The last step: each neuron has learned to fire for one class. Choose one to see what drives it.
      </p>
      <ul class="neurons">
        {groups.map(([owner, neurons]) => {
          const label = model.labels[owner] ?? `Range ${owner + 1}`;
          return (
            <li key={owner} style={classStyle(owner)}>
              <bdi>{label}</bdi>
              <span>
                {neurons.map((neuron, index) => (
                  <button
                    key={neuron}
                    aria-label={`Neuron ${index + 1} of ${label}`}
                    aria-description={percent(activations?.[neuron] ?? 0)}
                    aria-pressed={neuron === selected}
                    style={{ '--activation': (activations?.[neuron] ?? 0).toFixed(2) }}
                    onClick={() => onSelect(neuron === selected ? undefined : neuron)}
                  />
                ))}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
