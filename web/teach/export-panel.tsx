import libraryUrl from 'midfea/midfea.global.js?url';
import { useState } from 'preact/hooks';
import { project } from '../storage/stores.js';
import { TroubleCallout, type Trouble } from '../ui/callout.js';
import { notDownloaded } from '../ui/errors.js';
import { download } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { kilobytes } from '../ui/text.js';
import { workingPage } from './working-page.js';

const modelName = 'model.midfea';
const libraryName = 'midfea.global.js';

function snippetFor(mirror: boolean): string {
  const flip = mirror ? `\n  video.style.scale = '-1 1'; // only for the eye` : '';
  return `<!doctype html>
<meta charset="utf-8">
<video muted playsinline></video>
<h1><output>Starting…</output></h1>

<script src="${libraryName}"></script>
<script type="module">
const video = document.querySelector('video');
const answer = document.querySelector('output');
try {
  const model = await midfea.loadModel('${modelName}');
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });${flip}
  await video.play();
  for await (const { label, value, unknown } of model.watch(video)) {
    answer.textContent = unknown ? 'unknown' : (value ?? label);
  }
} catch (error) {
  answer.textContent = error.message;
}
</script>
`;
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    project.announce('Copied the code.');
  } catch {
    project.announce('Copying is not allowed. Select the code instead.');
  }
}

async function downloadWorkingPage(model: Blob): Promise<void> {
  const library = await fetch(libraryUrl);
  if (!library.ok) throw new Error(library.statusText);
  const page = workingPage(await library.text(), new Uint8Array(await model.arrayBuffer()));
  download(new Blob([page], { type: 'text/html' }), 'my-model.html');
}

export function ExportPanel({ file, mirror, isOutdated }: { file: Blob; mirror: boolean; isOutdated: boolean }) {
  const [trouble, setTrouble] = useState<Trouble>();
  const snippet = snippetFor(mirror);
  const getPage = () => {
    setTrouble(undefined);
    downloadWorkingPage(file).catch(() => setTrouble({ text: notDownloaded }));
  };
  return (
    <div class="panel">
      <button class={isOutdated ? 'button large' : 'button large primary'} onClick={getPage}>
        <Icon name="download" />
        {isOutdated ? 'Download old page' : 'Download a working page'}
      </button>
      <TroubleCallout trouble={trouble && { ...trouble, retry: getPage }} />
      <p class="hint">One file with your model inside. Double-click it, and it runs on the camera, even offline.</p>
      <button class="button" onClick={() => download(file, modelName)}>
        <Icon name="download" />
        {isOutdated ? 'Download old model' : 'Download model'}
        <span class="figure">{kilobytes(file.size)}</span>
      </button>
      <details class="own-page">
        <summary>Put it in a page of your own</summary>
        <p class="hint">
          Put the model and{' '}
          <a href={libraryUrl} download={libraryName}>
            {libraryName}
          </a>{' '}
          on a web server, beside a page with this code.
        </p>
        <pre class="scroller" tabIndex={0} role="region" aria-label="Code">
          <code>{snippet}</code>
        </pre>
        <button class="button" onClick={() => void copy(snippet)}>
          <Icon name="copy" />
          Copy code
        </button>
        <p class="hint">
          In a terminal: <code>midfea predict {modelName} photo.jpg</code>
        </p>
      </details>
    </div>
  );
}
