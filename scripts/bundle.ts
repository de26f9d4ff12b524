// Puts the package together in dist/, from wasm/ and the two WebAssembly builds.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'rolldown';

/** Each entry point of the package, and its module in wasm/CMakeLists.txt. */
const modules = { index: 'predict', train: 'train', detect: 'detect' };

const codecs = {
  png: '@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  'jpeg-decoder': '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'jpeg-encoder': '@cornerstonejs/codec-libjpeg-turbo-8bit/dist/libjpegturbowasm.wasm',
};

const licences = [
  'fflate/LICENSE',
  '@jsquash/png/LICENSE',
  '@jsquash/png/codec/LICENSE.codec.md',
  '@jsquash/jpeg/codec/LICENSE.codec.md',
];

function options(input: Record<string, string>, dir: string, define: Record<string, string> = {}): BuildOptions {
  return {
    input,
    platform: 'browser',
    // The JPEG encoder's glue asks for these in Node, to load a binary that it is given.
    resolve: { alias: { fs: false, path: false } },
    // Shared code joins index.js, so that a page which only predicts asks for a single script.
    preserveEntrySignatures: 'allow-extension',
    treeshake: { moduleSideEffects: [{ test: /wasm\/index\.ts$/, sideEffects: true }] },
    transform: { target: 'safari16.4', define },
    // Lines are kept, for readable stack traces and for the comments that steer users' bundlers.
    output: {
      dir,
      minify: { codegen: { removeWhitespace: false } },
      comments: { annotation: true, legal: false, jsdoc: false },
    },
  };
}

rmSync('dist', { recursive: true, force: true });
await build(options(Object.fromEntries(Object.keys(modules).map((entry) => [entry, `wasm/${entry}.ts`])), 'dist'));
// The codecs' glue names binaries that it is never left to find, and users' bundlers must not look for them.
await build(
  options({ worker: 'wasm/worker/main.ts' }, 'dist/midfea', {
    'import.meta.url': '"file:///"',
    __dirname: '""',
    __filename: '""',
  }),
);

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

const notices = licences.map((path) => `## ${path}\n\n${readFileSync(`node_modules/${path}`, 'utf8')}`);
writeFileSync('dist/NOTICES.md', [readFileSync('wasm/NOTICES.md', 'utf8'), ...notices].join('\n'));

execFileSync('node_modules/.bin/tsc', ['--project', 'wasm/tsconfig.build.json'], { stdio: 'inherit' });
