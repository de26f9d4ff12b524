// Does one job and is then terminated, which also frees the archive's memory.
import { readProject, writeProject, type FolderEntry, type Project, type ProjectContents } from 'midfea/train';
import { digestOf } from '../../project/digest.js';
import { hasCode, inPlainWords, unreadable } from '../../ui/errors.js';
import { postInParts, receiveParts } from './messages.js';

/** With `read`, the items are a folder's files, unless there is an archive. With `write`, they are the samples. */
export type Job = { kind: 'read'; archive?: File } | ({ kind: 'write' } & Omit<ProjectContents, 'samples'>);
export type Outcome = { result: Omit<Project, 'samples'> | Blob } | { failure: string };

const reply = (items: unknown[], outcome: Outcome) => postInParts((message) => postMessage(message), items, outcome);

async function work({ items, last: job }: { items: unknown[]; last: Job }): Promise<void> {
  if (job.kind === 'write') {
    return reply([], { result: await writeProject({ ...job, samples: items as ProjectContents['samples'] }) });
  }
  const { samples, ...result } = await readProject(job.archive ?? (items as FolderEntry[]));
  const readable = [];
  for (const sample of samples) {
    const origin = await digestOf(sample.picture).catch(() => undefined);
    if (origin) readable.push({ ...sample, origin });
    else result.skipped.push({ path: sample.path, reason: unreadable });
  }
  return reply(readable, { result });
}

receiveParts<unknown, Job>(self)
  .then(work)
  .catch((error: unknown) => reply([], { failure: hasCode(error, 'FETCH_FAILED') ? unreadable : inPlainWords(error) }));
