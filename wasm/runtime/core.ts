import type { MainModule } from '#core/predict.js';
import { MidfeaError, type ErrorCode } from '../errors.js';
import { fetchFile, isAddress, isLocal, readBytes, type FileKind } from './files.js';

/** What bindings/common.cpp gives every module. */
export type Core = Pick<
  MainModule,
  'takeFailure' | 'PixelFormat' | 'stagePicture' | 'seenRegion' | 'framePicture' | 'givesKnownAnswers'
>;

/**
 * Write each as `new URL('midfea/NAME.wasm', import.meta.url)`. Browsers and Node read that as a path inside dist/, and
 * bundlers as one of this package's exports, which still resolves after Vite has moved the script to its own cache.
 */
export interface Binaries<Binary = URL> {
  simd: Binary;
  relaxed: Binary;
}

/** A binary's address, or its bytes. */
type BinaryFile = string | URL | Uint8Array;

/** Asks the engine about a module whose one function takes the relaxed dot product of zero vectors. */
function hasRelaxedSimd(): boolean {
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
  const zeros = [0x41, 0, 0xfd, 0x0f];
  const body = [0, ...zeros, ...zeros, ...zeros, 0xfd, 0x93, 0x02, 0x1a, 0x0b];
  return WebAssembly.validate(new Uint8Array([...header, 10, body.length + 2, 1, body.length, ...body]));
}

export function chooseBinary<Binary>({ simd, relaxed }: Binaries<Binary>): Binary {
  return typeof WebAssembly === 'object' && hasRelaxedSimd() ? relaxed : simd;
}

const binaryFile: FileKind = {
  noun: 'WebAssembly binary',
  code: 'UNSUPPORTED',
  maxBytes: Infinity,
  cure: 'If your bundler copies no files, as esbuild does not, copy node_modules/midfea/dist/midfea beside the bundle.',
};

async function fetchAndCompile(file: BinaryFile): Promise<WebAssembly.Module> {
  if (isAddress(file) && !isLocal(file)) {
    const response = await fetchFile(file, binaryFile);
    if (response.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(response);
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return WebAssembly.compile((await readBytes(file, binaryFile)) as BufferSource);
}

export async function compile(file: BinaryFile): Promise<WebAssembly.Module> {
  try {
    return await fetchAndCompile(file);
  } catch (cause) {
    if (cause instanceof MidfeaError) throw cause;
    throw new MidfeaError(
      'UNSUPPORTED',
      `Could not compile ${isAddress(file) ? String(file) : 'WebAssembly'}. midfea needs Chrome 100, Firefox 114, ` +
        `Safari 17.2, Node 20 or newer, a server that has its files, and 'wasm-unsafe-eval' in any ` +
        `Content-Security-Policy. ${String(cause)}`,
      { cause },
    );
  }
}

type Glue<Module> = (options: object) => Promise<Module>;

export function instantiate<Module>(glue: Glue<Module>, file: BinaryFile): Promise<Module> {
  const compiled = compile(file);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) =>
      void compiled.then((binary) => WebAssembly.instantiate(binary, imports)).then(done, reject);
    // The glue sets itself up during the download, once the caller's other requests have gone out too.
    Promise.resolve({ instantiateWasm }).then(glue).then(resolve, reject);
  });
}

async function startCore<Module extends Core>(glue: Glue<Module>, file: BinaryFile): Promise<Module> {
  const core = await instantiate(glue, file);
  if (core.givesKnownAnswers()) return core;
  throw new MidfeaError(
    'UNSUPPORTED',
    "This browser miscalculates WebAssembly's vector instructions, so its answers would be wrong. Update it, or use " +
      'another. Safari, and every browser on an iPhone or iPad, needs version 17.2 of Safari or iOS.',
  );
}

/** Gives a function that starts the module on first use and then shares it. A failed start is tried again. */
export function lazyCore<Module extends Core>(
  glue: Glue<Module>,
  binaries: () => Binaries<BinaryFile>,
): () => Promise<Module> {
  let started: Promise<Module> | undefined;
  return () =>
    (started ??= startCore(glue, chooseBinary(binaries())).catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}

/** Wrap each call of a function that the bindings register as `guarded`: this throws what that function threw. */
export function checked<Result>(core: Core, result: Result): Exclude<Result, null> {
  const failure = core.takeFailure();
  if (failure) throw new MidfeaError(failure.code as ErrorCode, failure.message as string);
  return result as Exclude<Result, null>;
}
