import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

/** The first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function chromiumPath(): string {
  const path = findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!path) throw new Error('Chromium is not on PATH. scripts/browsers.sh installs it.');
  return path;
}

export interface LaunchOptions {
  /** A Y4M file that plays, in a loop, as a camera that needs no permission. */
  camera?: string;
  args?: string[];
}

export function launchChromium({ camera, args = [] }: LaunchOptions = {}): Promise<Browser> {
  const cameraArgs = camera
    ? [
        '--use-fake-device-for-media-stream',
        '--use-fake-ui-for-media-stream',
        `--use-file-for-fake-video-capture=${camera}`,
      ]
    : [];
  return chromium.launch({ executablePath: chromiumPath(), args: [...cameraArgs, ...args] });
}
