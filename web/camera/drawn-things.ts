// A film of things on a table, drawn as it plays.
import { signal } from '@preact/signals';

type Pen = CanvasRenderingContext2D;

/** SVG paths and their colours, back to front. Each thing stands on (0, 0). */
const drawings = {
  Lemon: [
    ['M-112-62q14-8 22-22a104 74 0 0 1 180 0q8 14 22 22-14 8-22 24a104 74 0 0 1-180 0q-8-16-22-24', '#f4cb22'],
    ['M-60-88q30-24 70-18-40 2-62 28z', '#fff3a6'],
    ['M0-118q-4-56 62-66 6 58-62 66', '#3f9142'],
  ],
  Mug: [
    ['M50-134h22a46 46 0 0 1 0 92H50v-20h22a26 26 0 0 0 0-52H50z', '#b5352c'],
    ['M-76-160H60v134q0 26-28 26h-80q-28 0-28-26z', '#d9483c'],
    ['M-76-160a68 15 0 0 1 136 0 68 15 0 0 1-136 0', '#f6eee6'],
    ['M-66-159a58 10 0 0 1 116 0 58 10 0 0 1-116 0', '#43281c'],
    ['M-60-128h12v96h-12z', '#ee8479'],
  ],
  Plant: [
    ['M0-70q-90-10-96-96 76 8 96 96M0-70q90-10 96-96-76 8-96 96', '#2f7d46'],
    ['M0-66q-58-72 0-150 58 78 0 150', '#4aa85c'],
    ['M-46-66h92L34 0h-68z', '#3f6fb5'],
    ['M-54-84h108v22H-54z', '#5b8ad0'],
  ],
} as const;

export type DrawnThing = keyof typeof drawings;
export const drawnThings = Object.keys(drawings) as DrawnThing[];
export const drawnThing = signal<DrawnThing>('Lemon');

const [width, height] = [480, 360];
const framesPerSecond = 20;

function draw(pen: Pen, seconds: number): void {
  // Periods under three seconds, so that one recording sees the whole of each movement.
  const sway = (period: number) => Math.sin((2 * Math.PI * seconds) / period);
  pen.resetTransform();
  pen.fillStyle = `hsl(208 26% ${80 + 3 * sway(2.3)}%)`;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = `hsl(32 44% ${60 + 3 * sway(2.3)}%)`;
  pen.fillRect(0, 0.68 * height, width, height);
  pen.translate(width / 2 + 26 * sway(2.9), 0.8 * height + 8 * sway(1.9));
  pen.scale(1.05 + 0.08 * sway(2.6), 1.05 + 0.08 * sway(2.6));
  pen.fillStyle = '#0002';
  pen.fill(new Path2D('M-84 2a84 11 0 0 1 168 0 84 11 0 0 1-168 0'));
  pen.rotate(0.1 * sway(2.1));
  for (const [path, colour] of drawings[drawnThing.peek()]) {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
  }
}

export function filmDrawnThings(ended: AbortSignal): MediaStream {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d', { alpha: false })!;
  const stream = canvas.captureStream();
  const timer = setInterval(() => draw(pen, performance.now() / 1000), 1000 / framesPerSecond);
  ended.addEventListener('abort', () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
  });
  return stream;
}
