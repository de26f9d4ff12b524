import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { TroubleCallout } from '../ui/callout.js';
import { FileButton } from '../ui/controls.js';
import { isModelFile, useDropTarget, type NamedFile } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { drawnThing, drawnThings } from './drawn-things.js';
import {
  camera,
  cameras,
  closePicture,
  feedTrouble,
  frame,
  showPicture,
  startCamera,
  startDrawnCamera,
  stopCamera,
  video,
} from './feed.js';
import { problems } from './problems.js';

function Video() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(video);
    // Leaving a page paused it. A refusal means that the stream has just been replaced, and that one plays itself.
    if (video.srcObject) video.play().catch(() => undefined);
  }, []);
  return <div ref={holder} class="video" aria-hidden="true" />;
}

function Still({ picture }: { picture: ImageBitmap }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = picture;
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.drawImage(picture, 0, 0);
  }, [picture]);
  return <canvas ref={canvas} class="still" width={width} height={height} />;
}

interface StandbyProps {
  /** Offered when the camera fails. */
  withoutCamera?: ComponentChildren;
  /** For a page on which the drawn things would show nothing. */
  realOnly?: boolean;
}

function Standby({ withoutCamera, realOnly }: StandbyProps) {
  const state = camera.value;
  const problem = state.status === 'failed' ? state.problem : undefined;
  const starting = state.status === 'starting';
  return (
    <div class="standby">
      <div role="alert">
        {problem && (
          <>
            <strong>{problem.title}</strong>
            <p>{problem.advice}</p>
          </>
        )}
      </div>
      <button class="button primary" aria-disabled={starting} onClick={() => !starting && void startCamera()}>
        <Icon name="camera" />
        {starting ? 'Starting the camera…' : problem ? 'Try again' : 'Turn on the camera'}
      </button>
      <div class="toolbar">
        {!realOnly && (
          <button class="button" onClick={startDrawnCamera}>
            Try it without a camera
          </button>
        )}
        {problem && withoutCamera}
      </div>
    </div>
  );
}

function CameraChoice() {
  const state = camera.value;
  const current = (state.status === 'on' && state.deviceId) || '';
  if (cameras.value.length < 2 || state.status === 'off') return null;
  return (
    <select aria-label="Camera" value={current} onChange={(event) => void startCamera(event.currentTarget.value)}>
      {!current && (
        <option value="" disabled>
          Choose a camera
        </option>
      )}
      {cameras.value.map(({ deviceId, label }, index) => (
        <option key={deviceId} value={deviceId}>
          {label || `Camera ${index + 1}`}
        </option>
      ))}
    </select>
  );
}

function DrawnThingChoice() {
  return (
    <div class="segments" role="group" aria-label="Show">
      {drawnThings.map((name) => (
        <button key={name} aria-pressed={name === drawnThing.value} onClick={() => (drawnThing.value = name)}>
          {name}
        </button>
      ))}
    </div>
  );
}

interface ViewfinderProps extends StandbyProps {
  /** Applies only to a camera that faces the user. A rear camera and a dropped picture are shown as they are. */
  mirrored: boolean;
  /** Takes a model file that is given in place of a picture. */
  onModel: (file: File) => unknown;
  /** The page decides what is shown, and has no model yet to try a picture on. */
  isGuided?: boolean;
  /** Laid over the frame at its exact extent, and mirrored with it. */
  children?: ComponentChildren;
  /** Text along the bottom edge, which is never mirrored. */
  caption?: ComponentChildren;
  /** More controls for the row underneath. */
  controls?: ComponentChildren;
}

const report = (text: string) => (feedTrouble.value = { text });

/** Shows the current `frame`, with everything needed to choose it. */
export function Viewfinder({ mirrored, onModel, children, caption, controls, isGuided, ...standby }: ViewfinderProps) {
  const current = frame.value;
  const on = camera.value.status === 'on' ? camera.value : undefined;
  const aspect = current ? current.width / current.height : 4 / 3;
  const showFirst = ([first]: NamedFile[]) => {
    feedTrouble.value = undefined;
    if (first) void (isModelFile(first.file.name) ? onModel : showPicture)(first.file);
  };
  useEffect(() => () => void (feedTrouble.value = undefined), []);
  return (
    <>
      <section class="viewfinder" aria-label="Viewfinder" {...useDropTarget(showFirst, report)}>
        <div
          class="frame"
          role="img"
          aria-label={current?.live ? 'What the camera sees' : current?.name}
          aria-hidden={!current}
          data-mirrored={(mirrored && current?.live && on?.facesUser) || undefined}
          style={{ '--aspect': String(aspect) }}
        >
          <Video />
          {current?.live === false && <Still picture={current.source} />}
          {current && children}
        </div>
        {!current ? (
          <Standby {...standby} />
        ) : (
          <div class="caption">
            {current.live && on?.frozen ? (
              <span class="chip warning" role="alert">
                {problems.frozen.title}
              </span>
            ) : (
              caption
            )}
          </div>
        )}
      </section>
      <div class="toolbar">
        {current?.live && on?.drawn && !isGuided && <DrawnThingChoice />}
        {current?.live === false && (
          <button class="button" onClick={closePicture}>
            <Icon name="close" />
            Close picture
          </button>
        )}
        {on && (
          <button class="button" onClick={stopCamera}>
            <Icon name="camera" />
            Turn off
          </button>
        )}
        {current?.live !== false && !on?.drawn && <CameraChoice />}
        {!isGuided && (
          <FileButton icon="picture" accept="image/*" onFiles={showFirst}>
            Try a picture
          </FileButton>
        )}
        {controls && <div class="toolbar">{controls}</div>}
      </div>
      <TroubleCallout trouble={feedTrouble.value} onDismiss={() => (feedTrouble.value = undefined)} />
    </>
  );
}
