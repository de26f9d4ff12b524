import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'fast-png';
import { drawShape, shapes, toI420, type Picture } from './pictures.js';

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

/** Writes a video for `launchChromium({ camera })`. Repeat a picture to hold it. */
export function writeY4m(path: string, frames: Picture[], framesPerSecond = 30): string {
  const { width, height } = frames[0]!;
  const planes = new Map([...new Set(frames)].map((frame) => [frame, toI420(frame)]));
  const header = Buffer.from(`YUV4MPEG2 W${width} H${height} F${framesPerSecond}:1 Ip A1:1 C420jpeg\n`);
  writeFileSync(path, Buffer.concat([header, ...frames.flatMap((f) => [Buffer.from('FRAME\n'), planes.get(f)!])]));
  return path;
}
