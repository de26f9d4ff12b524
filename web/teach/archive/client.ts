// The package's project functions, off the main thread: a project may be hundreds of megabytes.
import type { FolderEntry, Project, ProjectContents } from 'midfea/train';
import type { Incoming } from '../../project/import-plan.js';
import { notDownloaded } from '../../ui/errors.js';
import { postInParts, receiveParts } from './messages.js';
import type { Job, Outcome } from './worker.js';

/** The fault is in the files, so trying again would not help. */
export class Refusal extends Error {}

type Unpacked = Omit<Project, 'samples'> & Pick<Incoming, 'samples'>;

async function run(job: Job, items: readonly unknown[], stopped: AbortSignal) {
  stopped.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const interrupted = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error(notDownloaded));
    stopped.addEventListener('abort', () => reject(stopped.reason as Error));
  });
  try {
    void postInParts((message) => worker.postMessage(message), items, job);
    const reply = await Promise.race([receiveParts<unknown, Outcome>(worker), interrupted]);
    if ('failure' in reply.last) throw new Refusal(reply.last.failure);
    return { items: reply.items, result: reply.last.result };
  } finally {
    worker.terminate();
  }
}

export async function unpack(input: File | FolderEntry[], stopped: AbortSignal): Promise<Unpacked> {
  const { items, result } = await (Array.isArray(input)
    ? run({ kind: 'read' }, input, stopped)
    : run({ kind: 'read', archive: input }, [], stopped));
  return { ...result, samples: items } as Unpacked;
}

export async function pack({ samples, ...rest }: ProjectContents, stopped: AbortSignal): Promise<Blob> {
  return (await run({ kind: 'write', ...rest }, samples, stopped)).result as Blob;
}
