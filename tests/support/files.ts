import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'fast-png';
import { drawShape, shapes, type Picture } from './pictures.js';

export function encodePng(picture: Picture): Uint8Array {
  return encode(picture, { zlib: { level: 1 } });
}

/** Writes a PNG, making its folder, and gives the path back. */
export function writePng(path: string, picture: Picture): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, encodePng(picture));
  return path;
}

/** Writes a class folder for each shape, and gives the pictures' paths. */
export function writeShapeFolders(folder: string, perClass: number, firstSeed = 0): string[] {
  return shapes.flatMap((shape) =>
    Array.from({ length: perClass }, (_, i) =>
      writePng(join(folder, shape, `${i}.png`), drawShape(shape, firstSeed + i)),
    ),
  );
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

/** Writes a video for `launchChromium({ camera })`. Repeat a picture to hold it. */
export function writeY4m(path: string, frames: Picture[], framesPerSecond = 30): string {
  const { width, height } = frames[0]!;
  const planes = new Map([...new Set(frames)].map((frame) => [frame, toI420(frame)]));
  const header = Buffer.from(`YUV4MPEG2 W${width} H${height} F${framesPerSecond}:1 Ip A1:1 C420jpeg\n`);
  writeFileSync(path, Buffer.concat([header, ...frames.flatMap((f) => [Buffer.from('FRAME\n'), planes.get(f)!])]));
  return path;
}
