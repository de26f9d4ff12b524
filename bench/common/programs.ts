// The benchmarks' own C++ programs.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './paths.ts';

export function output(program: string, ...args: (string | number)[]): string {
  return execFileSync(program, args.map(String), { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

/** Builds a target of bench/CMakeLists.txt, and gives its path without any extension. */
export function buildProgram(preset: string, target: string, ...definitions: string[]): string {
  output('cmake', '--preset', preset, ...definitions);
  output('cmake', '--build', join('build', preset), '--target', target);
  return join(root, 'build', preset, target);
}
