import { MidfeaError, type ErrorCode } from '../errors.js';
import type { FileInput } from '../types.js';
import { importFromNode, isNode } from './node.js';

/** A value's class. Unlike `instanceof`, this works across frames, and where the class does not exist. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function isBlob(value: unknown): value is Blob {
  return ['Blob', 'File'].includes(kindOf(value));
}

export function isAddress(value: unknown): value is string | URL {
  return typeof value === 'string' || kindOf(value) === 'URL';
}

function isFileName(address: string | URL): boolean {
  return !/^(https?|data|blob):/i.test(String(address));
}

export function isLocal(address: string | URL): boolean {
  return isNode && isFileName(address);
}

/** A data address holds a whole file, which no message should repeat. */
function shorten(address: string | URL): string {
  return String(address).replace(/^data:.*/is, 'a data address');
}

export interface FileKind {
  /** Such as "model". */
  noun: string;
  code: ErrorCode;
  maxBytes: number;
  /** What to do when it cannot be found, beyond checking the address. */
  cure?: string;
}

export function checkFileSize(bytes: number, { noun, maxBytes }: FileKind): void {
  if (bytes <= maxBytes) return;
  const megabytes = (count: number) => `${Math.round(count / 2 ** 20)} MB`;
  throw new MidfeaError('TOO_LARGE', `The ${noun} is ${megabytes(bytes)}, and the limit is ${megabytes(maxBytes)}.`);
}

function whyNotFetched(address: string | URL): string {
  if (globalThis.location?.protocol !== 'file:' || !isFileName(address)) {
    return 'the request failed. Check the address, the network and its CORS headers';
  }
  return (
    'a page that is opened from a folder may not read the files beside it. Serve the folder, let the user choose the ' +
    'file, or use "Download a working page" in the studio'
  );
}

/** Fails unless the server answers with success. */
export async function fetchFile(address: string | URL, kind: FileKind, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(address, { signal }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw failure(address, kind, whyNotFetched(address), cause);
  });
  if (!response.ok) throw failure(address, kind, `the server answered ${response.status}. Check the address`);
  return response;
}

function failure(address: string | URL, { noun, cure }: FileKind, reason: string, cause?: unknown): MidfeaError {
  const message = `Could not load the ${noun} from ${shorten(address)}: ${reason}.`;
  return new MidfeaError('FETCH_FAILED', cure ? `${message} ${cure}` : message, { cause });
}

async function download(address: string | URL, kind: FileKind, signal?: AbortSignal): Promise<Uint8Array> {
  const response = await fetchFile(address, kind, signal);
  checkFileSize(Number(response.headers.get('content-length')), kind);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new MidfeaError(
      kind.code,
      `${shorten(address)} returned an HTML page, not a ${kind.noun}. Many servers do that for a missing file: check the address.`,
    );
  }
  return bytes;
}

async function readLocal(address: string | URL, kind: FileKind): Promise<Uint8Array> {
  const { readFile, stat } = await importFromNode('node:fs/promises');
  const path = /^file:/i.test(String(address)) ? new URL(address) : address;
  checkFileSize((await stat(path)).size, kind);
  return readFile(path);
}

async function read(file: FileInput, kind: FileKind, signal?: AbortSignal): Promise<Uint8Array> {
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (kindOf(file) === 'ArrayBuffer') return new Uint8Array(file as ArrayBuffer);
  if (isAddress(file)) return isLocal(file) ? readLocal(file, kind) : download(file, kind, signal);
  if (!isBlob(file)) {
    throw new MidfeaError(kind.code, `A ${kind.noun} is given as an address, a Blob or bytes, not as ${kindOf(file)}.`);
  }
  checkFileSize(file.size, kind);
  return new Uint8Array(await file.arrayBuffer());
}

export async function readBytes(file: FileInput, kind: FileKind, signal?: AbortSignal): Promise<Uint8Array> {
  const bytes = await read(file, kind, signal).catch((cause: Error) => {
    signal?.throwIfAborted();
    throw cause instanceof MidfeaError ? cause : failure(isAddress(file) ? file : 'a Blob', kind, cause.message, cause);
  });
  signal?.throwIfAborted();
  checkFileSize(bytes.length, kind);
  return bytes;
}
