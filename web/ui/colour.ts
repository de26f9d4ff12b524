/** A style that gives an element the colour of a class. Steps of the golden angle keep neighbours apart. */
export const classStyle = (index: number) => ({ '--hue': String((255 + index * 137.5) % 360) });

type Colour = readonly [red: number, green: number, blue: number, alpha?: number];

/** Turns a value from 0 to 1 into a pixel. */
export type Ramp = (value: number) => number;

/** The four bytes of a pixel as one number. WebAssembly makes every browser little-endian. */
export const pixel = (red: number, green: number, blue: number, alpha = 255) =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

function ramp(...stops: Colour[]): Ramp {
  const table = Int32Array.from({ length: 256 }, (_, level) => {
    const position = (level / 256) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(position)]!, stops[Math.floor(position) + 1]!];
    const mix = (channel: number) =>
      (from[channel] ?? 255) * (1 - (position % 1)) + (to[channel] ?? 255) * (position % 1);
    return pixel(mix(0), mix(1), mix(2), Math.round(mix(3)));
  });
  return (value) => table[Math.min(255, Math.max(0, value * 255)) | 0]!;
}

/** For strengths. It only ever gets lighter, so it reads without colour vision too. */
export const glow = ramp([13, 18, 32], [36, 62, 128], [22, 148, 150], [150, 222, 72], [250, 255, 196]);

/** The same, to lay over a picture. */
export const clearGlow = ramp(
  [13, 18, 32, 110],
  [36, 62, 128, 120],
  [22, 148, 150, 150],
  [150, 222, 72, 170],
  [250, 255, 150, 200],
);

/** For values either side of zero, which is at 0.5. */
export const twoSided = ramp([150, 205, 255], [40, 90, 170], [16, 22, 30], [190, 110, 30], [255, 214, 130]);

/** For numbers that only name things. */
export const wheel = ramp([40, 44, 84], [60, 130, 240], [70, 190, 120], [240, 220, 90], [240, 96, 96], [190, 110, 230]);

export function paint(
  canvas: HTMLCanvasElement,
  { width, height }: { width: number; height: number },
  pixelAt: (index: number) => number,
): void {
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++) pixels[index] = pixelAt(index);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
}
