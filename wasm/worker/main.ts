import { MidfeaError } from '../errors.js';
import { importFromNode, isNode } from '../runtime/node.js';
import type { Reply, Request } from './protocol.js';
import { Session } from './session.js';

/** A worker's global scope and Node's parent port have this much in common. */
interface Port {
  addEventListener(type: 'message', listener: (event: { data: Request }) => void): void;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
}

function describe(error: unknown) {
  if (error instanceof MidfeaError) return { code: error.code, message: error.message };
  if (error instanceof RangeError) {
    return {
      code: 'OUT_OF_MEMORY',
      message: `There is not enough memory. Use fewer samples. ${String(error)}`,
    } as const;
  }
  return { code: 'INTERNAL', message: String(error) } as const;
}

function serve(port: Port): void {
  const session = new Session((run, progress) => port.postMessage({ run, progress }));

  async function answer({ call, method, parameters }: Request): Promise<void> {
    try {
      const result: unknown = await Reflect.apply(session[method].bind(session), undefined, parameters);
      port.postMessage({ call, result }, method === 'saveProject' ? [(result as Uint8Array<ArrayBuffer>).buffer] : []);
    } catch (error) {
      port.postMessage({ call, error: describe(error) });
    }
  }
  port.addEventListener('message', ({ data }) => void answer(data));
}

if (isNode) void importFromNode('node:worker_threads').then(({ parentPort }) => serve(parentPort as unknown as Port));
else serve(self as unknown as Port);
