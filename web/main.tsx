import { render } from 'preact';
import { App } from './app.js';

render(<App />, document.body);

// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  window.addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}

if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  navigator.serviceWorker.register('./service-worker.js').catch((error: unknown) => {
    console.warn('The site will not work offline.', error);
  });
}
