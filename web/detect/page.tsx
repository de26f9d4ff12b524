import { signal } from '@preact/signals';
import { loadDetector } from 'midfea/detect';
import { Viewfinder } from '../camera/viewfinder.js';
import { openedFile, useOpening } from '../models/opened-file.js';
import { useLoaded } from '../models/use-model.js';
import { isOpen } from '../storage/stores.js';
import { TroubleCallout, type Trouble } from '../ui/callout.js';
import { FileButton, Slider } from '../ui/controls.js';
import { useDropTarget } from '../ui/files.js';
import { percent } from '../ui/text.js';
import { Workbench } from '../ui/workbench.js';
import { Boxes, Tally } from './boxes.js';
import { useSighting } from './use-sighting.js';

const pedestrians = new URL('../../models/pedestrians.midfea', import.meta.url);
const lowestThreshold = 0.1;

const opened = openedFile('detector', loadDetector, 'It says what a whole picture shows. Open it on the Live page.');
const threshold = signal(0.5);

function DetectorPanel({ trouble }: { trouble: Trouble | undefined }) {
  const { onFiles, onTrouble, refusal } = useOpening(opened);
  const own = opened.get();
  return (
    <section class="panel" aria-labelledby="detector-heading" {...useDropTarget(onFiles, onTrouble)}>
      <h2 id="detector-heading" class="detector-name">
        Detector: <bdi>{own?.name ?? 'pedestrians'}</bdi>
      </h2>
      {refusal}
      <TroubleCallout trouble={trouble} />
      <p class="hint">
        {own
          ? 'Opened from your device.'
          : 'Finds upright people seen from head to foot, so step well back. Taught on photos by Dalal and Triggs.'}
      </p>
      <div class="toolbar">
        <FileButton icon="file" onFiles={onFiles}>
          Open a detector
        </FileButton>
        {own && (
          <button class="button" onClick={() => opened.set(undefined)}>
            Back to pedestrians
          </button>
        )}
      </div>
    </section>
  );
}

function ThresholdPanel() {
  return (
    <section class="panel">
      <h2>Least score</h2>
      <div class="slider">
        <Slider
          label="Least score"
          valueText={percent(threshold.value)}
          min={lowestThreshold}
          max={0.95}
          step={0.05}
          value={threshold.value}
          onInput={(value) => (threshold.value = value)}
        />
        <span class="figure">{percent(threshold.value)}</span>
      </div>
      <p class="hint">Lower finds more, and makes more mistakes.</p>
    </section>
  );
}

export default function DetectPage() {
  const { model: detector, trouble } = useLoaded(
    isOpen.value ? (opened.get()?.file ?? pedestrians) : undefined,
    loadDetector,
  );
  const sighting = useSighting(detector, lowestThreshold);
  return (
    <Workbench
      title="Find where it is"
      lead={
        <>
          A detector draws a box around each object that it knows. Make one for your own with{' '}
          <code>midfea train-detector</code>.
        </>
      }
      stage={
        <Viewfinder
          mirrored
          realOnly
          onModel={opened.open}
          caption={<Tally sighting={sighting} threshold={threshold} />}
        >
          <Boxes sighting={sighting} threshold={threshold} />
        </Viewfinder>
      }
    >
      <DetectorPanel trouble={trouble} />
      <ThresholdPanel />
    </Workbench>
  );
}
