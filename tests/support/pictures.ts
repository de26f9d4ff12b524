// Seeded pictures for tests. Nothing here needs Node, so pages import it too.

export interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

export const shapes = ['disc', 'cross', 'stripes'] as const;
export type Shape = (typeof shapes)[number];

/** Numbers from 0 to 1, the same for a seed everywhere. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

/** An opaque RGBA picture from a function of the pixel's position. */
export function paint(width: number, height: number, colourAt: (x: number, y: number) => readonly number[]): Picture {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colourAt(x, y), (y * width + x) * 4);
  return { data, width, height };
}

const covers: Record<Shape, (u: number, v: number) => boolean> = {
  disc: (u, v) => u * u + v * v < 1,
  cross: (u, v) => Math.max(Math.abs(u), Math.abs(v)) < 1 && Math.min(Math.abs(u), Math.abs(v)) < 0.28,
  stripes: (u, v) => Math.max(Math.abs(u), Math.abs(v)) < 1 && Math.sin((u + v) * 8) > 0,
};

/** A dark shape on a light, noisy ground. The seed varies its place, size and colour; `size` fixes its radius. */
export function drawShape(shape: Shape, seed: number, width = 160, height = 120, size?: number): Picture {
  const random = seededRandom(seed * shapes.length + shapes.indexOf(shape));
  const side = Math.min(width, height);
  const centreX = width / 2 + (random() - 0.5) * side * 0.2;
  const centreY = height / 2 + (random() - 0.5) * side * 0.2;
  const radius = side * (size ?? 0.26 + random() * 0.1);
  const ink = [0, 0, 0].map(() => 30 + random() * 60);
  const ground = [0, 0, 0].map(() => 180 + random() * 40);
  return paint(width, height, (x, y) => {
    const noise = (random() - 0.5) * 12;
    return (covers[shape]((x - centreX) / radius, (y - centreY) / radius) ? ink : ground).map((tone) => tone + noise);
  });
}

/** Blocks of bright colours, unlike any of the shapes. */
export function drawClutter(seed: number, width = 160, height = 120): Picture {
  return paint(width, height, (x, y) => {
    const random = seededRandom(seed + 997 * Math.floor((x * 14) / width) + 31 * Math.floor((y * 11) / height));
    return [random() * 255, random() * 255, random() * 255];
  });
}

/** Pictures that no test trains on. The blends matter most: their scores are far from 0 and 1, so any difference shows. */
export function probes(): Picture[] {
  const plain = shapes.map((shape) => drawShape(shape, 100));
  const blends = plain.map((picture, index) => {
    const other = plain[(index + 1) % plain.length]!;
    return { ...picture, data: picture.data.map((value, i) => (value + other.data[i]!) / 2) };
  });
  const sizes = [
    drawShape('disc', 101, 640, 480),
    drawShape('cross', 101, 53, 53),
    drawShape('stripes', 101, 201, 333),
  ];
  return [...plain, ...blends, ...sizes, drawClutter(1), paint(1, 1, () => [200, 30, 30])];
}

/** Limited-range BT.601 planes, as a camera sends them. The sides must be even. */
export function toI420({ data, width, height }: Picture): Uint8Array {
  const area = width * height;
  const planes = new Float32Array(area * 1.5);
  for (let i = 0; i < area; i++) {
    const [r, g, b] = [data[i * 4]!, data[i * 4 + 1]!, data[i * 4 + 2]!];
    const luma = 0.299 * r + 0.587 * g + 0.114 * b;
    const chroma = area + (Math.floor(i / width) >> 1) * (width / 2) + ((i % width) >> 1);
    planes[i] = 16 + (luma * 219) / 255;
    planes[chroma]! += (128 + (((b - luma) / 1.772) * 224) / 255) / 4;
    planes[chroma + area / 4]! += (128 + (((r - luma) / 1.402) * 224) / 255) / 4;
  }
  return Uint8Array.from(planes, Math.round);
}
