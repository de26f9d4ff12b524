import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { FileButton } from '../ui/controls.js';
import { useDropTarget, type NamedFile } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { camera, cameras, closePicture, frame, showPicture, startCamera, stopCamera, video } from './feed.js';

function showFirst([first]: NamedFile[]): void {
  if (first) void showPicture(first.file);
}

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

function Standby() {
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
      {!problem && <p>or drop a picture here</p>}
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

interface ViewfinderProps {
  /** Applies to the camera only: a dropped picture is shown as it is. */
  mirrored: boolean;
  /** Laid over the frame at its exact extent, and mirrored with it. */
  children?: ComponentChildren;
  /** Text along the bottom edge, which is never mirrored. */
  caption?: ComponentChildren;
  /** More controls for the row underneath. */
  controls?: ComponentChildren;
}

/** Shows the current `frame`, with everything needed to choose it. */
export function Viewfinder({ mirrored, children, caption, controls }: ViewfinderProps) {
  const current = frame.value;
  const aspect = current ? current.width / current.height : 4 / 3;
  return (
    <>
      <section class="viewfinder" aria-label="Viewfinder" {...useDropTarget(showFirst)}>
        <div
          class="frame"
          role="img"
          aria-label={current?.live ? 'What the camera sees' : current?.name}
          aria-hidden={!current}
          data-mirrored={(mirrored && current?.live) || undefined}
          style={{ '--aspect': String(aspect) }}
        >
          <Video />
          {current?.live === false && <Still picture={current.source} />}
          {current && children}
        </div>
        {current ? <div class="caption">{caption}</div> : <Standby />}
      </section>
      <div class="toolbar">
        {current?.live === false ? (
          <button class="button" onClick={closePicture}>
            <Icon name="close" />
            Close picture
          </button>
        ) : (
          <>
            {current && (
              <button class="button" onClick={stopCamera}>
                <Icon name="camera" />
                Turn off
              </button>
            )}
            <CameraChoice />
          </>
        )}
        <FileButton icon="picture" accept="image/*" onFiles={showFirst}>
          Try a picture
        </FileButton>
        {controls && <div class="toolbar">{controls}</div>}
      </div>
    </>
  );
}
