import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { writeY4m } from '../../tests/support/files.ts';
import { task } from '../accuracy/tasks.ts';
import { cachedPath, codeDigest } from '../common/cache.ts';
import type { Chromium } from '../common/chromium.ts';
import { trainWithCli } from '../common/cli.ts';
import { scratch } from '../common/paths.ts';
import { listPictures, type Picture } from '../common/pictures.ts';
import { peerFile } from '../peer/network.ts';
import { generatedPicture } from './generated.ts';

export interface Size {
  width: number;
  height: number;
}

export const CAMERA: Size = { width: 640, height: 480 };

export const tenClassModel = (recipe = 'default') => trainWithCli(task('sign-digits').train, '--recipe', recipe);
export const threeClassModel = (recipe: string) => trainWithCli(task('hands-photos').train, '--recipe', recipe);

/** A real photo, enlarged. Noise gives it the detail that a decoder meets in a photo of that size. */
export function photo({ width, height }: Size, index = 0): Sharp {
  const noise = { type: 'gaussian', mean: 128, sigma: 6 } as const;
  return sharp(task('flowers').test[index]?.path)
    .resize(width, height)
    .composite([{ input: { create: { width, height, channels: 3, background: 'grey', noise } }, blend: 'overlay' }]);
}

export async function photoFile(size: Size, extension: string): Promise<string> {
  const path = scratch(`photo.${extension}`);
  await photo(size).removeAlpha().toFile(path);
  return path;
}

export async function publishPhoto(chromium: Chromium, size: Size): Promise<string> {
  return chromium.publish(`${size.width}.jpg`, await photo(size).jpeg({ quality: 90 }).toBuffer());
}

export function publishModel(chromium: Chromium, path: string): string {
  return chromium.publish(path.replaceAll('/', '-'), readFileSync(path));
}

export function publishPeer(chromium: Chromium): void {
  for (const name of ['model.onnx', 'model.json', 'metadata.json', 'weights.bin']) {
    chromium.publish(`peer/${name}`, readFileSync(peerFile(name)));
  }
}

export async function cameraVideo(): Promise<string> {
  const frames = [0, 1, 2, 3].map(async (index) => ({
    data: new Uint8ClampedArray(await photo(CAMERA, index).ensureAlpha().raw().toBuffer()),
    ...CAMERA,
  }));
  return writeY4m(scratch('camera.y4m'), await Promise.all(frames));
}

/** Generated JPEG files in class folders. */
export async function generatedFiles(classes: number, perClass: number): Promise<Picture[]> {
  const key = [codeDigest(new URL('generated.ts', import.meta.url).href), classes, perClass];
  const folder = await cachedPath('generated', key, async (target) => {
    for (let label = 0; label < classes; label++) {
      mkdirSync(join(target, `class-${label}`), { recursive: true });
      for (let index = 0; index < perClass; index++) {
        const { data, width, height } = generatedPicture(label, index);
        await sharp(data, { raw: { width, height, channels: 4 } }).toFile(
          join(target, `class-${label}`, `${index}.jpg`),
        );
      }
    }
  });
  return listPictures(folder);
}
