import { SeenRegion } from '../camera/overlays.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { openedModel } from '../models/choice.js';
import { HeatMap, HeatMapSwitch, showHeatMap } from '../models/heat-map.js';
import { OutdatedNote } from '../models/outdated.js';
import { ConfidenceBars, Verdict } from '../models/readout.js';
import { outdated, taught } from '../models/taught.js';
import { useModel, usePrediction } from '../models/use-model.js';
import { changeSettings } from '../project/edits.js';
import { Opening } from '../storage/opening.js';
import { isOpen, project } from '../storage/stores.js';
import { TroubleCallout } from '../ui/callout.js';
import { Switch } from '../ui/controls.js';
import { Workbench } from '../ui/workbench.js';
import { ClassList } from './class-list.js';
import { ExportPanel } from './export-panel.js';
import { TeachFromFiles } from './from-files.js';
import { mirror } from './jobs/mirror.js';
import { trainer, useReadyTrainer } from './jobs/trainer.js';
import { useHistoryKeys } from './one-step.js';
import { RecordingChip, recordingText } from './recording-chip.js';
import { ReportPanel } from './report.js';
import { StatusBar } from './status-bar.js';
import { TrainButton, TrainPanel } from './train-panel.js';

function Tips() {
  return (
    <ul class="tips" aria-label="Tips">
      <li>Make three or four short recordings of each thing, not one long one.</li>
      <li>Between them, change the angle, the distance and the light.</li>
      <li>Use the same backgrounds throughout, or the model learns the background.</li>
    </ul>
  );
}

function openOnLivePage(file: File): void {
  location.hash = '#/';
  void openedModel.open(file);
}

const setMirror = (mirror: boolean) => changeSettings(project, 'the mirroring', { mirror });

export default function TeachPage() {
  useReadyTrainer();
  useHistoryKeys();
  const latest = taught.value;
  const { model, trouble } = useModel(latest?.file);
  const prediction = usePrediction(model);
  const readout = model && { model, prediction, outdated: outdated.value };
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
            onModel={openOnLivePage}
            withoutCamera={<TeachFromFiles />}
            caption={
              <>
                <RecordingChip />
                {readout && !recording && <Verdict {...readout} />}
              </>
            }
            controls={
              <>
                {isOpen.value && <Switch label="Mirror" checked={mirror.value} onChange={setMirror} />}
                {model && <HeatMapSwitch />}
              </>
            }
          >
            {model && showHeatMap.value && !recording && <HeatMap model={model} />}
            {trainer.value && <SeenRegion by={trainer.value} />}
          </Viewfinder>
          {readout && (
            <section class="panel" aria-labelledby="live-heading">
              <div class="toolbar">
                <h2 id="live-heading" class="grow">
                  Live result
                </h2>
                {readout.outdated && <TrainButton look="small warning">Out of date: train again</TrainButton>}
              </div>
              <ConfidenceBars {...readout} />
            </section>
          )}
        </>
      }
    >
      {isOpen.value ? (
        <div class="studio">
          <ClassList />
          <div class="outcome">
            <section class="step" aria-labelledby="train-heading">
              <h2 id="train-heading">Train</h2>
              <TrainPanel />
              <TroubleCallout trouble={trouble} />
              {latest ? <ReportPanel model={latest} /> : <Tips />}
            </section>
            <section class="step" aria-labelledby="use-heading">
              <h2 id="use-heading">Use it</h2>
              <OutdatedNote outdated={outdated.value}>Train again before you download it.</OutdatedNote>
              {latest && model ? (
                <ExportPanel
                  file={latest.file}
                  mirror={model.framing.mirror}
                  isOutdated={outdated.value !== undefined}
                />
              ) : (
                <p class="placeholder">Your model and its code will appear here</p>
              )}
            </section>
          </div>
          <StatusBar />
        </div>
      ) : (
        <Opening />
      )}
    </Workbench>
  );
}
