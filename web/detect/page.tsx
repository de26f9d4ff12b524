import { signal } from '@preact/signals';
import { loadDetector } from 'midfea/detect';
import { Viewfinder } from '../camera/viewfinder.js';
import { useLoaded } from '../models/use-model.js';
import { Callout } from '../ui/callout.js';
import { FileButton } from '../ui/controls.js';
import { useDropTarget, type NamedFile } from '../ui/files.js';
import { complain, withdrawComplaint } from '../ui/notices.js';
import { messageOf, percent } from '../ui/text.js';
import { Workbench } from '../ui/workbench.js';
import { Boxes, Tally } from './boxes.js';
import { useSighting } from './use-sighting.js';

const pedestrians = new URL('../../models/pedestrians.midfea', import.meta.url);
const lowestThreshold = 0.1;

const opened = signal<File>();
const threshold = signal(0.5);

/** A file that is no detector leaves the choice as it was. */
async function open([first]: NamedFile[]): Promise<void> {
  if (!first) return;
  try {
    (await loadDetector(first.file)).dispose();
    opened.value = first.file;
    withdrawComplaint();
  } catch (error) {
    complain(`“${first.file.name}” could not be opened. ${messageOf(error)}`);
  }
}

function DetectorPanel({ error }: { error: string | undefined }) {
  const onFiles = (files: NamedFile[]) => void open(files);
  return (
    <section class="panel" aria-labelledby="detector-heading" {...useDropTarget(onFiles)}>
      <h2 id="detector-heading" class="detector-name">
        Detector: <bdi>{opened.value?.name ?? 'pedestrians'}</bdi>
      </h2>
      {error && <Callout tone="error">{error}</Callout>}
      <p class="hint">
        {opened.value
          ? 'Opened from your device.'
          : 'Finds upright people seen from head to foot, so step well back. Taught on photos by Dalal and Triggs.'}
      </p>
      <div class="toolbar">
        <FileButton icon="file" onFiles={onFiles}>
          Open a detector
        </FileButton>
        {opened.value && (
          <button class="button" onClick={() => (opened.value = undefined)}>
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
      <h2 id="threshold-heading">Least score</h2>
      <div class="threshold">
        <input
          type="range"
          aria-labelledby="threshold-heading"
          aria-valuetext={percent(threshold.value)}
          min={lowestThreshold}
          max={0.95}
          step={0.05}
          value={threshold.value}
          onInput={(event) => (threshold.value = event.currentTarget.valueAsNumber)}
        />
        <span class="figure">{percent(threshold.value)}</span>
      </div>
      <p class="hint">Lower finds more, and makes more mistakes.</p>
    </section>
  );
}

export default function DetectPage() {
  const { model: detector, error } = useLoaded(opened.value ?? pedestrians, loadDetector);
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
        <Viewfinder mirrored caption={<Tally sighting={sighting} threshold={threshold} />}>
          <Boxes sighting={sighting} threshold={threshold} />
        </Viewfinder>
      }
    >
      <DetectorPanel error={error} />
      <ThresholdPanel />
    </Workbench>
  );
}
