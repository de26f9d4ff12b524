import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const mediaTypes: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

export interface Site {
  /** Address prefixes, each ending in a slash, and the folders behind them. */
  folders?: Record<string, string>;
  /** Exact paths and their contents, or their handlers. Entries may be added while the server runs. */
  files?: Record<string, string | Uint8Array | RequestListener>;
  headers?: Record<string, string>;
}

export interface Server {
  /** With no slash at the end. */
  url: string;
  /** Every path asked for so far. */
  requests: string[];
  close(): Promise<void>;
}

/** A static host on a free local port. A path that ends in a slash means its index.html. */
export async function serve({ folders = {}, files = {}, headers = {} }: Site): Promise<Server> {
  const requests: string[] = [];
  const prefixes = Object.entries(folders).sort(([a], [b]) => b.length - a.length);

  async function find(path: string) {
    const [prefix, folder] = prefixes.find(([start]) => path.startsWith(start)) ?? [];
    return files[path] ?? (prefix && folder ? readFile(join(folder, path.slice(prefix.length))) : undefined);
  }

  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname).replace(
      /\/$/,
      '/index.html',
    );
    requests.push(path);
    void find(path)
      .catch(() => undefined)
      .then((body) => {
        if (typeof body === 'function') return body(request, response);
        const type = mediaTypes[extname(path)] ?? 'application/octet-stream';
        response.writeHead(body === undefined ? 404 : 200, { 'content-type': type, ...headers }).end(body);
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
