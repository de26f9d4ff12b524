import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { cliPath, type CliPrediction } from '../support/cli.js';
import { encodePng, writeShapeFolders } from '../support/files.js';
import { scratchFolder } from '../support/paths.js';
import { drawShape, type Shape } from '../support/pictures.js';

export type Files = Record<string, Uint8Array | string>;

export interface Scores {
  accuracy: number;
  meanClassAccuracy: number;
  meanAbsoluteError: number;
  unknownRate: number;
  samples: number;
  skipped: number;
  labels: string[];
  confusion: number[][];
  classes: { label: string; samples: number; accuracy: number | null }[];
  newClasses: { label: string; samples: number; unknownRate: number }[];
  spread: Record<string, number | null>;
  splits: Record<string, number>[];
  dictionarySawHeldOutPictures: boolean;
}

export const png = (shape: Shape, seed: number) => encodePng(drawShape(shape, seed));

/** A scratch folder for one test file, in which the command runs. */
export class Workspace {
  readonly folder: string;

  constructor() {
    const scratch = scratchFolder();
    afterAll(() => scratch.remove());
    this.folder = scratch.path;
  }

  path = (name: string) => join(this.folder, name);
  read = (name: string) => readFileSync(this.path(name));
  text = (name: string) => this.read(name).toString();

  /** A name that ends in a slash makes an empty folder. */
  write(files: Files, under = '.'): void {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(join(under, name));
      mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
      if (!name.endsWith('/')) writeFileSync(path, content);
    }
  }

  /** Runs a line of bash, with the command on its PATH. */
  shell(line: string) {
    const env = { ...process.env, PATH: `${dirname(cliPath)}:${process.env.PATH}` };
    return spawnSync('bash', ['-ec', line], { cwd: this.folder, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  }

  ok(line: string) {
    const result = this.shell(line);
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  /** The message of a command that must fail cleanly, with no result. */
  refusal(line: string): string {
    const { status, stdout, stderr } = this.shell(line);
    expect({ status, stdout }, stderr).toEqual({ status: 1, stdout: '' });
    return stderr;
  }

  scores = (line: string) => JSON.parse(this.ok(`${line} --json`).stdout) as Scores;

  predictions(line: string) {
    const lines = this.ok(`${line} --json`).stdout.trim().split('\n');
    return lines.map((json) => JSON.parse(json) as CliPrediction & { novelty: number });
  }

  /** Leaves train/ and test/, with a folder for each shape, and shapes.midfea. */
  trainShapes(recipe = 'default') {
    writeShapeFolders(this.path('train'), 8);
    writeShapeFolders(this.path('test'), 4, 100);
    return this.ok(`midfea train train -o shapes.midfea --recipe ${recipe}`);
  }
}
