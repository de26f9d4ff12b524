import { MidfeaError } from '../errors.js';
import { importFromNode, isNode } from '../runtime/node.js';
import { disposedError } from '../runtime/owned.js';
import type { Reply, Request, Requests } from '../worker/protocol.js';
import type { Progress } from './types.js';

interface Thread {
  postMessage(request: Request, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
  /** In Node, these say whether the thread keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

function browserWorker(beside: URL): Worker {
  if (!beside.protocol.startsWith('http') || beside.origin === location.origin) {
    // Bundlers recognise a worker by exactly this form.
    return new Worker(new URL('midfea/worker.js', import.meta.url), { type: 'module' });
  }
  // A page cannot start a worker from a CDN, but its own worker may import from one.
  const script = `import ${JSON.stringify(new URL('worker.js', beside))};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' });
}

/** The training worker, with its requests as promises. */
export class Connection {
  readonly progressListeners = new Map<number, (progress: Progress) => void>();
  readonly #waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  #thread?: Thread;
  #calls = 0;
  #ended?: Error;

  /** `beside` is the address of any binary, since the worker's script is in the same folder. */
  async open(beside: URL): Promise<void> {
    if (isNode) {
      const threads = await importFromNode('node:worker_threads');
      // Flags such as --input-type are meant for the program's own script, and would stop this one.
      this.#thread = new threads.Worker(new URL('worker.js', beside), { execArgv: [] })
        .on('message', (reply: Reply) => this.#receive(reply))
        .on('error', (error) => this.#fail(error.message));
    } else {
      const worker = browserWorker(beside);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
      worker.onerror = ({ message }) =>
        this.#fail(
          message ?? 'Its script did not load. Check that it is served, and allowed by any Content-Security-Policy.',
        );
      this.#thread = worker;
    }
  }

  call<Method extends keyof Requests>(method: Method, ...parameters: Parameters<Requests[Method]>) {
    return this.handOver([], method, ...parameters);
  }

  /** A call that moves these buffers to the worker, in place of copying them. */
  handOver<Method extends keyof Requests>(
    buffers: ArrayBuffer[],
    method: Method,
    ...parameters: Parameters<Requests[Method]>
  ): Promise<Awaited<ReturnType<Requests[Method]>>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const call = this.#calls++;
      this.#thread?.postMessage({ call, method, parameters }, buffers);
      this.#waiting.set(call, { resolve, reject });
      this.#thread?.ref?.();
    });
  }

  delete(): void {
    this.#end(disposedError('trainer'));
  }

  #receive(reply: Reply): void {
    if ('progress' in reply) return this.progressListeners.get(reply.run)?.(reply.progress);
    const caller = this.#waiting.get(reply.call);
    this.#waiting.delete(reply.call);
    if (this.#waiting.size === 0) this.#thread?.unref?.();
    if ('error' in reply) caller?.reject(new MidfeaError(reply.error.code, reply.error.message));
    else caller?.resolve(reply.result as never);
  }

  #fail(reason: string): void {
    this.#end(new MidfeaError('UNSUPPORTED', `The training worker stopped. ${reason}`));
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#thread?.terminate();
    for (const caller of this.#waiting.values()) caller.reject(error);
    this.#waiting.clear();
  }
}
