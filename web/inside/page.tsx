import { useSignal, type ReadonlySignal } from '@preact/signals';
import type { Model, Stage } from 'midfea';
import { useMemo, useState } from 'preact/hooks';
import { SeenRegion } from '../camera/overlays.js';
import { useFrameSampler } from '../camera/use-frame.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { chosen, openedModel } from '../models/choice.js';
import { HeatMap } from '../models/heat-map.js';
import { ModelPicker } from '../models/picker.js';
import { Verdict } from '../models/readout.js';
import { useModel, usePrediction } from '../models/use-model.js';
import { Workbench } from '../ui/workbench.js';
import { Neurons } from './neurons.js';
import { StageMaps } from './stage-maps.js';

function useStages(model: Model | undefined): ReadonlySignal<Stage[]> {
  const stages = useSignal<Stage[]>([]);
  useFrameSampler(
    async ({ source }, ended) => {
      const latest = (await model?.stages(source)) ?? [];
      if (ended.aborted) return;
      ended.onabort = () => (stages.value = []);
      stages.value = latest;
    },
    [model],
  );
  return stages;
}

/** A stream's stages in order, with its filters just before the maps that they make. */
function withFilters(stages: Stage[], filters: Stage[]): Stage[] {
  return filters.reduce((ordered, filter) => {
    const maps = /^stage \d+ /.exec(filter.name)?.[0].concat('rectified') ?? 'convolution';
    const place = ordered.findIndex(({ name }) => name.includes(maps));
    return ordered.toSpliced(place < 0 ? ordered.length : place, 0, filter);
  }, stages);
}

function Pipeline({ model, stages }: { model: Model; stages: ReadonlySignal<Stage[]> }) {
  const filters = useMemo(() => model.filters(), [model]);
  const hasNeurons = useMemo(() => model.neuronClasses().length > 0, [model]);
  const maps = hasNeurons ? stages.value.slice(0, -1) : stages.value;
  const streams = new Set([...maps, ...filters].map(({ stream }) => stream));
  return (
    <>
      {[...streams].map((stream) => {
        const inStream = (stage: Stage) => stage.stream === stream;
        return (
          <section key={stream} class="panel">
            <h2 class="stream">{stream ? `${stream} stream` : 'Input'}</h2>
            <ol class="pipeline">
              {withFilters(maps.filter(inStream), filters.filter(inStream)).map((stage, index) => (
                <StageMaps key={index} stage={stage} />
              ))}
            </ol>
          </section>
        );
      })}
      {maps.length === 0 && <p class="placeholder">Turn on the camera or try a picture to see the other stages</p>}
    </>
  );
}

export default function InsidePage() {
  const { model, trouble } = useModel(chosen.value?.file);
  const prediction = usePrediction(model);
  const stages = useStages(model);
  const [selection, select] = useState<{ model: Model; neuron: number | undefined }>();
  const neuron = selection?.model === model ? selection?.neuron : undefined;
  return (
    <Workbench
      size="small"
      title="Look inside"
      lead="Follow the frame through every stage of the model, from pixels to the neurons that decide."
      stage={
        <Viewfinder
          onModel={openedModel.open}
          mirrored={model?.framing.mirror ?? true}
          caption={model && <Verdict model={model} prediction={prediction} outdated={chosen.value?.outdated} />}
        >
          {model && neuron !== undefined && <HeatMap model={model} neuron={neuron} />}
          {model && <SeenRegion by={model} />}
        </Viewfinder>
      }
    >
      <ModelPicker trouble={trouble} />
      {model && (
        <Neurons model={model} stages={stages} selected={neuron} onSelect={(neuron) => select({ model, neuron })} />
      )}
      {model && <Pipeline model={model} stages={stages} />}
    </Workbench>
  );
}
