// The command, with every library that it takes from the toolchain.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { formatNotices } from '../notices/notice.js';
import { condaNotices, coreLibraries, toolchainPrefix } from '../notices/toolchain.js';
import { root, run, withStage } from './staging.js';

/** Those that cli/pictures/decode.cpp loads when a picture needs them. */
const vipsModules = ['heif', 'jxl', 'magick'];
const headerOnlyLibraries = [...coreLibraries, 'cli11', 'indicators', 'nlohmann_json'];

/** As paths within the toolchain's lib/. The C library is the system's, so it is not among them. */
function librariesOf(command: string, prefix: string): string[] {
  const lib = join(prefix, 'lib');
  const folder = readdirSync(lib).find((name) => name.startsWith('vips-modules-'))!;
  const modules = vipsModules.map((name) => join(folder, `vips-${name}.so`));
  const linked = [...run(lib, 'ldd', command, ...modules.map((path) => join(lib, path))).matchAll(/=> (.+) \(0x/g)]
    .map(([, path]) => path!)
    .filter((path) => realpathSync(path).startsWith(`${prefix}/`));
  return [...new Set([...modules, ...linked.map((path) => basename(path))])];
}

/**
 * Conda writes its prefix into libraries, as the place to look for plug-ins and settings. A release must neither look
 * there nor tell where it was built, so the prefix becomes a path of the same length that cannot exist.
 */
function withoutPrefix(file: Buffer, prefix: string): Buffer {
  const nowhere = '/dev/null'.padEnd(Buffer.byteLength(prefix), '/');
  for (let at = file.indexOf(prefix); at >= 0; at = file.indexOf(prefix, at + 1)) file.write(nowhere, at);
  return file;
}

function place(from: string, to: string, prefix: string): void {
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(to, withoutPrefix(readFileSync(from), prefix), { mode: 0o755 });
}

/** Makes `folder`/`name`.tar.gz, and gives its path. */
export function packCommand(command: string, name: string, folder: string): string {
  const prefix = toolchainPrefix('MIDFEA_NATIVE');
  const realPrefix = realpathSync(prefix);
  const libraries = librariesOf(command, realPrefix);
  const archive = join(folder, `${name}.tar.gz`);

  withStage((stage) => {
    const top = join(stage, name);
    const program = join(top, 'bin/midfea');
    place(command, program, prefix);
    run(root, 'cmake', `-DPROGRAM=${program}`, '-P', 'cmake/use-own-libraries.cmake');
    for (const path of libraries) place(join(prefix, 'lib', path), join(top, 'lib', path), prefix);

    const files = libraries.map((path) => relative(realPrefix, realpathSync(join(prefix, 'lib', path))));
    writeFileSync(join(top, 'NOTICES.md'), formatNotices(condaNotices(headerOnlyLibraries, files)));
    copyFileSync(join(root, 'docs/cli.md'), join(top, 'README.md'));
    run(stage, 'tar', '--create', '--gzip', '--owner=0', '--group=0', '--numeric-owner', '--file', archive, name);
  });
  return archive;
}
