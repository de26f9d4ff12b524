// The notices of what comes from the toolchain, which scripts/toolchain.sh installs.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, type Notice } from './notice.js';

interface CondaPackage {
  name: string;
  version: string;
  build: string;
  license: string;
  /** Within the prefix. */
  files: string[];
}

export function toolchainPrefix(variable: 'MIDFEA_NATIVE' | 'MIDFEA_EMSCRIPTEN'): string {
  const prefix = process.env[variable];
  if (!prefix) throw new Error('Run `source scripts/toolchain.sh` first.');
  return prefix;
}

const readJson = <Value>(path: string) => JSON.parse(readFileSync(path, 'utf8')) as Value;

interface About {
  dev_url?: string;
  home?: string;
  /** The conda-forge recipe that built the package, which names its exact sources and patches. */
  extra?: { remote_url?: string; sha?: string };
}

/** What scripts/toolchain.sh has kept of a package's description and licence. */
function keptOf(prefix: string, { name, version, build, files }: CondaPackage) {
  const folder = join(prefix, 'licences', `${name}-${version}-${build}`);
  const description = join(folder, 'about.json');
  if (!existsSync(description)) {
    throw new Error(`The licence of ${name} has been cleared from conda's cache. Delete ${prefix} and build again.`);
  }
  const installed = files.filter((path) => path.startsWith('share/licenses/')).map((path) => join(prefix, path));
  const texts = [...filesUnder(folder).filter((path) => path !== description), ...installed];
  return { about: readJson<About>(description), texts };
}

function condaNotice(prefix: string, own: CondaPackage, all: CondaPackage[]): Notice {
  const kept = keptOf(prefix, own);
  const { remote_url: recipe, sha } = kept.about.extra ?? {};
  // A recipe that makes several packages may put its licence in only one.
  const isSibling = (other: typeof kept) =>
    recipe && other.about.extra?.remote_url === recipe && other.texts.length > 0;
  const { about, texts } =
    kept.texts.length > 0 ? kept : (all.map((each) => keptOf(prefix, each)).find(isSibling) ?? kept);
  const built = recipe ? `built by ${recipe} at ${sha}` : `as conda-forge's build ${own.build}`;
  const source = [about.dev_url ?? about.home, built].filter(Boolean).join(', ');
  return { name: `${own.name} ${own.version}`, licence: own.license, source, files: texts };
}

/** The notices of the native toolchain's packages that have one of these names, or own one of these files. */
export function condaNotices(names: string[], files: string[] = []): Notice[] {
  const prefix = toolchainPrefix('MIDFEA_NATIVE');
  const records = readdirSync(join(prefix, 'conda-meta')).filter((name) => name.endsWith('.json'));
  const packages = records.map((name) => readJson<CondaPackage>(join(prefix, 'conda-meta', name)));
  const owner = (wanted: string, owns: (each: CondaPackage) => boolean) => {
    const found = packages.find(owns);
    if (!found) throw new Error(`No package of the toolchain accounts for ${wanted}.`);
    return found;
  };
  const owners = new Set([
    ...names.map((name) => owner(name, (each) => each.name === name)),
    ...files.map((file) => owner(file, (each) => each.files.includes(file))),
  ]);
  return [...owners].map((each) => condaNotice(prefix, each, packages));
}

/** The header-only libraries that are compiled into the core. */
export const coreLibraries = ['eigen', 'flatbuffers', 'xsimd'];

/** What the WebAssembly binaries and their glue hold. */
export function webAssemblyNotices(): Notice[] {
  const libraries = join(toolchainPrefix('MIDFEA_EMSCRIPTEN'), 'lib');
  const name = readdirSync(libraries).find((each) => each.startsWith('emscripten-'))!;
  const part = (title: string, licence: string, ...paths: string[]): Notice => ({
    name: title,
    licence,
    source: 'https://github.com/emscripten-core/emscripten',
    files: paths.map((path) => join(libraries, name, path)),
  });
  const llvm = ['libcxx', 'libcxxabi', 'libunwind', 'compiler-rt'].map((each) => `system/lib/${each}/LICENSE.TXT`);
  return [
    ...condaNotices(coreLibraries),
    part(name.replace('-', ' '), 'MIT OR NCSA', 'LICENSE'),
    part('musl', 'MIT', 'system/lib/libc/musl/COPYRIGHT'),
    part("LLVM's libc++, libc++abi, libunwind and compiler-rt", 'Apache-2.0 WITH LLVM-exception', ...llvm),
  ];
}
