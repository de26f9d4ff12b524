// What every page looks at: the camera, or a picture in its place. It stays as it is from page to page.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Trouble } from '../ui/callout.js';
import { whyUndecodable } from '../ui/errors.js';
import { filmDrawnThings } from './drawn-things.js';
import { problemOf, problems, type CameraProblem } from './problems.js';

export type Frame = { width: number; height: number } & (
  { live: true; source: HTMLVideoElement } | { live: false; source: ImageBitmap; name: string }
);

export type CameraState =
  | { status: 'off' | 'starting' }
  | { status: 'on'; deviceId: string | undefined; facesUser: boolean; drawn: boolean; frozen: boolean }
  | { status: 'failed'; problem: CameraProblem };

export const camera = signal<CameraState>({ status: 'off' });
export const cameras = signal<MediaDeviceInfo[]>([]);
const cameraFrame = signal<Frame>();
const pictureFrame = signal<Frame & { live: false }>();
/** Set only while there are pixels to read. It changes when the source or its size does, not with every video frame. */
export const frame = computed(() => pictureFrame.value ?? cameraFrame.value);

/** Why a file could not be shown, or the frame could not be read. */
export const feedTrouble = signal<Trouble>();
effect(() => {
  void frame.value;
  feedTrouble.value = undefined;
});

export const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true, autoplay: true });
const patienceMs = 8000;
const frozenAfterMs = 2500;
const mostPixels = 1280 * 960;
let session: AbortController | undefined;
let chosenDevice: string | undefined;

function release(next: CameraState): void {
  session?.abort();
  batch(() => {
    cameraFrame.value = undefined;
    camera.value = next;
  });
}

async function listCameras(): Promise<void> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  cameras.value = devices.filter(({ kind, deviceId }) => kind === 'videoinput' && deviceId);
}

function setFrozen(frozen: boolean): void {
  const state = camera.peek();
  if (state.status === 'on' && state.frozen !== frozen) camera.value = { ...state, frozen };
}

/** Resolves to whether the camera sends another frame soon. A browser that cannot tell is taken at its word. */
export function nextFrame(): Promise<boolean> {
  if (!('requestVideoFrameCallback' in video)) return new Promise((resolve) => setTimeout(resolve, 30, true));
  return new Promise((resolve) => {
    const request = video.requestVideoFrameCallback(() => {
      clearTimeout(timer);
      resolve(true);
    });
    const timer = setTimeout(() => {
      video.cancelVideoFrameCallback(request);
      resolve(false);
    }, frozenAfterMs);
  });
}

/** A camera that another app has taken over stays on, and leaves its last frame standing. */
async function watchForFreezing(ended: AbortSignal): Promise<void> {
  const isShown = () => !document.hidden && video.isConnected && !pictureFrame.peek();
  while (!ended.aborted) {
    const wasShown = isShown();
    const moved = await nextFrame();
    if (!ended.aborted) setFrozen(!moved && wasShown && isShown());
  }
}

function play(stream: MediaStream, ended: AbortSignal, drawn = false): void {
  const [track] = stream.getVideoTracks();
  const { deviceId, facingMode } = track?.getSettings() ?? {};
  const publish = () => {
    const { videoWidth: width, videoHeight: height } = video;
    if (video.readyState < video.HAVE_CURRENT_DATA || width === 0) return;
    batch(() => {
      cameraFrame.value = { live: true, source: video, width, height };
      camera.value = {
        status: 'on',
        deviceId,
        facesUser: !drawn && facingMode !== 'environment',
        drawn,
        frozen: false,
      };
    });
  };
  for (const type of ['loadeddata', 'resize']) video.addEventListener(type, publish, { signal: ended });
  track?.addEventListener('ended', () => release({ status: 'failed', problem: problems.ended }), { signal: ended });
  video.srcObject = stream;
  void watchForFreezing(ended);
}

export async function startCamera(deviceId = chosenDevice): Promise<void> {
  closePicture();
  if (!('mediaDevices' in navigator)) {
    release({ status: 'failed', problem: isSecureContext ? problems.unsupported : problems.insecure });
    return;
  }
  release({ status: 'starting' });
  const { signal: ended } = (session = new AbortController());
  // A browser may never answer. The request stays open after the message, so a late answer still counts.
  let waitingFor = problems.unanswered;
  const timer = setTimeout(() => {
    if (!ended.aborted && !cameraFrame.value) camera.value = { status: 'failed', problem: waitingFor };
  }, patienceMs);
  try {
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: 'user' };
    const stream = await navigator.mediaDevices.getUserMedia({ video: { width: 640, height: 480, ...which } });
    const stop = () => stream.getTracks().forEach((track) => track.stop());
    if (ended.aborted) return stop();
    ended.addEventListener('abort', stop);
    chosenDevice = deviceId;
    waitingFor = problems.blank;
    navigator.mediaDevices.addEventListener('devicechange', () => void listCameras(), { signal: ended });
    play(stream, ended);
  } catch (error) {
    clearTimeout(timer);
    if (ended.aborted) return;
    chosenDevice = undefined;
    release({ status: 'failed', problem: problemOf(error) });
  }
  // Also after a failure, when another camera may do.
  await listCameras();
}

/** Stands in for a camera, for someone who has none or would rather not use it. */
export function startDrawnCamera(): void {
  closePicture();
  release({ status: 'starting' });
  const { signal: ended } = (session = new AbortController());
  play(filmDrawnThings(ended), ended, true);
}

export function stopCamera(): void {
  release({ status: 'off' });
}

/** A large photo is decoded again, smaller: reading all its pixels would block the page, and decoding does not. */
async function decode(file: File): Promise<ImageBitmap> {
  const whole = await createImageBitmap(file);
  const scale = Math.sqrt(mostPixels / (whole.width * whole.height));
  if (scale >= 1) return whole;
  const resizeWidth = Math.ceil(whole.width * scale);
  whole.close();
  return createImageBitmap(file, { resizeWidth, resizeQuality: 'high' });
}

export async function showPicture(file: File): Promise<void> {
  try {
    const source = await decode(file);
    pictureFrame.value = { live: false, source, name: file.name, width: source.width, height: source.height };
  } catch {
    feedTrouble.value = { text: `“${file.name}” could not be shown. ${whyUndecodable(file.name)}` };
  }
}

export function closePicture(): void {
  pictureFrame.value = undefined;
}
