import { defineConfig, type Plugin } from 'vite';
import { notices } from './notices-plugin.js';
import { offline } from './offline/plugin.js';

// Whatever the host's headers, the built site can reach nothing but its own origin.
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: {
        'http-equiv': 'Content-Security-Policy',
        content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'",
      },
    },
  ],
};

export default defineConfig({
  base: './',
  appType: 'mpa',
  plugins: [contentSecurityPolicy, notices(), offline()],
  worker: { format: 'es' },
  build: { outDir: '../build/site', emptyOutDir: true, assetsInlineLimit: 0 },
});
