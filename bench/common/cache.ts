import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { transformSync } from 'esbuild';
import { filesUnder } from '../../scripts/notices/notice.ts';
import { scratch } from './paths.ts';

export function digest(...parts: unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) {
    hash.update(ArrayBuffer.isView(part) ? (part as Uint8Array) : JSON.stringify(part ?? null));
  }
  return hash.digest('hex').slice(0, 20);
}

const contents = new Map<string, string>();

/** Follows the bytes of a file, or of every file in a folder, wherever it lies. They must not change during a run. */
export function contentDigest(path: string): string {
  const known =
    contents.get(path) ??
    (statSync(path).isDirectory() ? digest(filesUnder(path).map(contentDigest)) : digest(readFileSync(path)));
  contents.set(path, known);
  return known;
}

/** Follows a module's code, but not its layout, types or comments. Pass `import.meta.url`. */
export function codeDigest(url: string): string {
  return digest(transformSync(readFileSync(new URL(url), 'utf8'), { loader: 'ts', minifyWhitespace: true }).code);
}

/** The path of a file or folder that `make` writes once per key. The key must cover all that the result depends on. */
export async function cachedPath(
  name: string,
  key: unknown,
  make: (path: string) => Promise<unknown>,
): Promise<string> {
  const path = scratch('cache', digest(key) + '-' + name);
  if (!existsSync(path)) {
    const unfinished = scratch('unfinished', `${String(process.pid)}-${digest(key)}-${name}`);
    try {
      await make(unfinished);
      renameSync(unfinished, path);
    } finally {
      rmSync(unfinished, { recursive: true, force: true });
    }
  }
  return path;
}

export async function cached<T>(name: string, key: unknown, compute: () => Promise<T>): Promise<T> {
  const file = await cachedPath(name, key, async (path) => {
    writeFileSync(path, serialize(await compute()));
  });
  return deserialize(readFileSync(file)) as T;
}
