// Puts the package together in dist/, from wasm/ and the two WebAssembly builds.
import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type BuildOptions, type RolldownOutput } from 'rolldown';
import { formatNotices, networkNotice, type Notice } from './notices/notice.js';
import { npmNotices } from './notices/npm.js';
import { condaNotices, webAssemblyNotices } from './notices/toolchain.js';

/** Each entry point of the package, and its module in wasm/CMakeLists.txt. */
const modules = { index: 'predict', train: 'train', detect: 'detect' };

const codecs = {
  png: '@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  'jpeg-decoder': '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'jpeg-encoder': '@cornerstonejs/codec-libjpeg-turbo-8bit/dist/libjpegturbowasm.wasm',
};

function options(input: Record<string, string>, dir: string, define: Record<string, string> = {}): BuildOptions {
  return {
    input,
    platform: 'browser',
    // The JPEG encoder's glue asks for these in Node, to load a binary that it is given.
    resolve: { alias: { fs: false, path: false } },
    // Shared code joins index.js, so that a page which only predicts asks for a single script.
    preserveEntrySignatures: 'allow-extension',
    treeshake: { moduleSideEffects: [{ test: /wasm\/index\.ts$/, sideEffects: true }] },
    transform: { target: ['chrome100', 'firefox114', 'safari16.4'], define },
    // Lines are kept, for readable stack traces and for the comments that steer users' bundlers.
    output: {
      dir,
      minify: { codegen: { removeWhitespace: false } },
      comments: { annotation: true, legal: false, jsdoc: false },
    },
  };
}

/** The main entry point as a classic script, with its binaries inside. */
function classicScript(): BuildOptions {
  const { output, ...shared } = options({ 'midfea.global': 'wasm/index.ts' }, 'dist');
  const resolveId = { filter: { id: /\/predict-core\.js$/ }, handler: () => resolve('wasm/global/predict-core.ts') };
  return {
    ...shared,
    preserveEntrySignatures: 'strict',
    plugins: [{ name: 'inline-binaries', resolveId }],
    moduleTypes: { '.wasm': 'binary' },
    output: { ...output, format: 'iife', name: 'midfea', minify: true, strict: true },
  };
}

const sourcesOf = ({ output }: RolldownOutput) => output.flatMap((file) => ('moduleIds' in file ? file.moduleIds : []));

rmSync('dist', { recursive: true, force: true });
const entries = await build(
  options(Object.fromEntries(Object.keys(modules).map((entry) => [entry, `wasm/${entry}.ts`])), 'dist'),
);
// The codecs' glue names binaries that it is never left to find, and users' bundlers must not look for them.
const worker = await build(
  options({ worker: 'wasm/worker/main.ts' }, 'dist/midfea', {
    'import.meta.url': '"file:///"',
    __dirname: '""',
    __filename: '""',
  }),
);
const classic = await build(classicScript());

for (const name of Object.values(modules)) {
  const [simd, relaxed] = [`build/wasm-simd/${name}`, `build/wasm-simd/relaxed/${name}`];
  if (!readFileSync(`${simd}.js`).equals(readFileSync(`${relaxed}.js`))) {
    throw new Error(`The two builds of ${name} no longer share their glue.`);
  }
  copyFileSync(`${simd}.wasm`, `dist/midfea/${name}-simd.wasm`);
  copyFileSync(`${relaxed}.wasm`, `dist/midfea/${name}-relaxed.wasm`);
}
copyFileSync('build/wasm-simd/layout.wasm', 'dist/midfea/layout.wasm');
for (const [name, path] of Object.entries(codecs)) copyFileSync(`node_modules/${path}`, `dist/midfea/${name}.wasm`);

// The JPEG encoder's package has no licence file. Its binary is libjpeg-turbo, whose terms the toolchain has.
const withCodecTerms = (notice: Notice): Notice =>
  notice.name.startsWith('@cornerstonejs/') ? { ...notice, files: condaNotices(['libjpeg-turbo'])[0]!.files } : notice;
const noticesOf = (...builds: RolldownOutput[]) =>
  formatNotices([networkNotice, ...webAssemblyNotices(), ...npmNotices(builds.flatMap(sourcesOf)).map(withCodecTerms)]);
writeFileSync('dist/NOTICES.md', noticesOf(entries, worker));
// This script travels alone, so its notices go inside it.
appendFileSync('dist/midfea.global.js', `\n${noticesOf(classic).trimEnd().replace(/^/gm, '// ')}\n`);

execFileSync('node_modules/.bin/tsc', ['--project', 'wasm/tsconfig.build.json'], { stdio: 'inherit' });
