import { SeenRegion } from '../camera/overlays.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { chosen, openedModel, type ModelOption } from '../models/choice.js';
import { HeatMap, HeatMapSwitch, showHeatMap } from '../models/heat-map.js';
import { ModelPicker } from '../models/picker.js';
import { ConfidenceBars, Verdict } from '../models/readout.js';
import { useModel, usePrediction } from '../models/use-model.js';
import { Opening } from '../storage/opening.js';
import { isOpen } from '../storage/stores.js';
import { Workbench } from '../ui/workbench.js';
import { AfterLesson, FirstLesson } from './first-lesson.js';

function LiveModel({ option: { id, file, outdated } }: { option: ModelOption }) {
  const { model, trouble } = useModel(file);
  const prediction = usePrediction(model);
  return (
    <Workbench
      title="Show it something"
      lead="A small model reads every camera frame, right here in the page."
      stage={
        <Viewfinder
          mirrored={model?.framing.mirror ?? true}
          onModel={openedModel.open}
          withoutCamera={
            <a class="button" href="#/teach">
              Teach from files
            </a>
          }
          caption={model && <Verdict model={model} prediction={prediction} outdated={outdated} />}
          controls={<HeatMapSwitch />}
        >
          {model && showHeatMap.value && <HeatMap model={model} />}
          {model && <SeenRegion by={model} />}
        </Viewfinder>
      }
    >
      {id === 'taught' && !outdated && <AfterLesson />}
      <ModelPicker trouble={trouble} />
      {!trouble && (
        <section class="panel readout" aria-labelledby="confidence-heading" aria-busy={!model}>
          <h2 id="confidence-heading">{model?.kind === 'regressor' ? 'Answer' : 'Confidence'}</h2>
          {model ? (
            <ConfidenceBars model={model} prediction={prediction} outdated={outdated} />
          ) : (
            <p class="hint">Loading the model…</p>
          )}
        </section>
      )}
    </Workbench>
  );
}

export default function LivePage() {
  if (!isOpen.value) return <Opening />;
  return chosen.value ? <LiveModel option={chosen.value} /> : <FirstLesson />;
}
