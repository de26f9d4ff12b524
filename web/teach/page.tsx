import { computed } from '@preact/signals';
import { SeenRegion } from '../camera/overlays.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { HeatMap, HeatMapSwitch, showHeatMap } from '../models/heat-map.js';
import { ConfidenceBars, Verdict } from '../models/readout.js';
import { taught } from '../models/taught.js';
import { useModel, usePrediction } from '../models/use-model.js';
import { Callout } from '../ui/callout.js';
import { Switch } from '../ui/controls.js';
import { Workbench } from '../ui/workbench.js';
import { ClassList } from './class-list.js';
import { ExportPanel } from './export-panel.js';
import { activity } from './project/activity.js';
import { setMirror } from './project/edits.js';
import { mirror } from './project/state.js';
import { trainer } from './project/trainer.js';
import { ReportPanel } from './report.js';
import { TrainPanel } from './train-panel.js';

const recordingText = computed(() => (activity.value?.kind === 'recording' ? activity.value.text : undefined));

function Tips() {
  return (
    <ul class="tips" aria-label="Tips">
      <li>Make three or four short recordings of each class, not one long one.</li>
      <li>Between them, change the angle, the distance and the light.</li>
      <li>Use the same backgrounds for every class, or the model learns the background.</li>
    </ul>
  );
}

export default function TeachPage() {
  const latest = taught.value;
  const { model, error } = useModel(latest?.file);
  const prediction = usePrediction(model);
  const recording = recordingText.value;
  return (
    <Workbench
      size="small"
      title="Teach it something new"
      lead="Show a few examples of each thing, train, and take the model with you."
      stage={
        <>
          <Viewfinder
            mirrored={mirror.value}
            caption={
              <>
                <span class={recording ? 'chip recording' : 'visually-hidden'} role="status">
                  {recording}
                </span>
                {model && !recording && <Verdict model={model} prediction={prediction} />}
              </>
            }
            controls={
              <>
                <Switch label="Mirror" checked={mirror.value} onChange={setMirror} />
                {model && <HeatMapSwitch />}
              </>
            }
          >
            {model && showHeatMap.value && !recording && <HeatMap model={model} />}
            {trainer.value && <SeenRegion by={trainer.value} />}
          </Viewfinder>
          {model && (
            <section class="panel" aria-labelledby="live-heading">
              <h2 id="live-heading">Live result</h2>
              <ConfidenceBars model={model} prediction={prediction} />
            </section>
          )}
        </>
      }
    >
      <div class="studio">
        <ClassList />
        <div class="outcome">
          <section class="step" aria-labelledby="train-heading">
            <h2 id="train-heading">Train</h2>
            <TrainPanel />
            {error && <Callout tone="error">{error}</Callout>}
            {latest ? <ReportPanel report={latest.report} /> : <Tips />}
          </section>
          <section class="step" aria-labelledby="use-heading">
            <h2 id="use-heading">Use it</h2>
            {latest && model ? (
              <ExportPanel file={latest.file} mirror={model.framing.mirror} />
            ) : (
              <p class="placeholder">Your model and its code will appear here</p>
            )}
          </section>
        </div>
      </div>
    </Workbench>
  );
}
