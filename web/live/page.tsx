import { SeenRegion } from '../camera/overlays.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { chosen } from '../models/choice.js';
import { HeatMap, HeatMapSwitch, showHeatMap } from '../models/heat-map.js';
import { ModelPicker } from '../models/picker.js';
import { ConfidenceBars, Verdict } from '../models/readout.js';
import { useModel, usePrediction } from '../models/use-model.js';
import { Workbench } from '../ui/workbench.js';

export default function LivePage() {
  const { model, error } = useModel(chosen.value?.file);
  const prediction = usePrediction(model);
  return (
    <Workbench
      title="Show it something"
      lead={
        <>
          A small model reads every camera frame, right here in the page. Try one of ours, or{' '}
          <a href="#/teach">teach your own</a>.
        </>
      }
      stage={
        <Viewfinder
          mirrored={model?.framing.mirror ?? true}
          caption={model && <Verdict model={model} prediction={prediction} />}
          controls={<HeatMapSwitch />}
        >
          {model && showHeatMap.value && <HeatMap model={model} />}
          {model && <SeenRegion by={model} />}
        </Viewfinder>
      }
    >
      <ModelPicker error={error} />
      {!error && (
        <section class="panel readout" aria-labelledby="confidence-heading" aria-busy={!model}>
          <h2 id="confidence-heading">{model?.kind === 'regressor' ? 'Answer' : 'Confidence'}</h2>
          {model ? <ConfidenceBars model={model} prediction={prediction} /> : <p class="hint">Loading the model…</p>}
        </section>
      )}
    </Workbench>
  );
}
