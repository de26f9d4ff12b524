// What every page looks at: the camera, or a picture in its place. It stays as it is from page to page.
import { batch, computed, signal } from '@preact/signals';
import { complain, withdrawComplaint } from '../ui/notices.js';
import { problemOf, problems, type CameraProblem } from './problems.js';

export type Frame = { width: number; height: number } & (
  { live: true; source: HTMLVideoElement } | { live: false; source: ImageBitmap; name: string }
);

export type CameraState =
  | { status: 'off' | 'starting' }
  | { status: 'on'; deviceId: string | undefined; facesUser: boolean }
  | { status: 'failed'; problem: CameraProblem };

export const camera = signal<CameraState>({ status: 'off' });
export const cameras = signal<MediaDeviceInfo[]>([]);
const cameraFrame = signal<Frame>();
const pictureFrame = signal<Frame & { live: false }>();
/** Set only while there are pixels to read. It changes when the source or its size does, not with every video frame. */
export const frame = computed(() => pictureFrame.value ?? cameraFrame.value);

export const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true, autoplay: true });
const patienceMs = 8000;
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

function play(stream: MediaStream, ended: AbortSignal): void {
  const [track] = stream.getVideoTracks();
  const { deviceId, facingMode } = track?.getSettings() ?? {};
  const publish = () => {
    const { videoWidth: width, videoHeight: height } = video;
    if (video.readyState < video.HAVE_CURRENT_DATA || width === 0) return;
    batch(() => {
      cameraFrame.value = { live: true, source: video, width, height };
      camera.value = { status: 'on', deviceId, facesUser: facingMode !== 'environment' };
    });
  };
  for (const type of ['loadeddata', 'resize']) video.addEventListener(type, publish, { signal: ended });
  track?.addEventListener('ended', () => release({ status: 'failed', problem: problems.ended }), { signal: ended });
  navigator.mediaDevices.addEventListener('devicechange', () => void listCameras(), { signal: ended });
  video.srcObject = stream;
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
    withdrawComplaint();
  } catch {
    complain(
      `“${file.name}” is damaged, or is not a picture that this browser can open. Try a JPEG, PNG or WebP file.`,
    );
  }
}

export function closePicture(): void {
  pictureFrame.value = undefined;
}
