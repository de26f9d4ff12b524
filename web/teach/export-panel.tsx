import type { Model } from 'midfea';
import { project } from '../storage/stores.js';
import { download } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { kilobytes } from '../ui/text.js';

const fileName = 'model.midfea';

function snippetFor(mirror: boolean): string {
  const flip = mirror ? `video.style.scale = '-1 1'; // for the eye only: the model mirrors by itself\n` : '';
  return `import { loadModel } from 'midfea';

const model = await loadModel(new URL('./${fileName}', import.meta.url));
const video = document.createElement('video');
const answer = document.createElement('output');
document.body.append(video, answer);

video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
video.muted = video.playsInline = true;
${flip}await video.play();

for await (const { label, unknown } of model.watch(video)) {
  answer.textContent = unknown ? 'unknown' : label;
}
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

export function ExportPanel({ file, model, isOutdated }: { file: Blob; model: Model; isOutdated: boolean }) {
  const snippet = snippetFor(model.framing.mirror);
  return (
    <div class="panel">
      <button class={isOutdated ? 'button large' : 'button large primary'} onClick={() => download(file, fileName)}>
        <Icon name="download" />
        {isOutdated ? 'Download old model' : 'Download model'}
        <span class="figure">{kilobytes(file.size)}</span>
      </button>
      <p class="hint">
        In an app that has the <code>midfea</code> package, save it beside a module with this code.
      </p>
      <pre class="scroller" tabIndex={0} role="region" aria-label="Code">
        <code>{snippet}</code>
      </pre>
      <button class="button" onClick={() => void copy(snippet)}>
        <Icon name="copy" />
        Copy code
      </button>
      <p class="hint">
        In a terminal: <code>midfea predict {fileName} photo.jpg</code>
      </p>
    </div>
  );
}
