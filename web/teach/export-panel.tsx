import { download } from '../ui/files.js';
import { Icon } from '../ui/icon.js';
import { complain, notify } from '../ui/notices.js';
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
    notify('Copied the code.');
  } catch {
    complain('The browser did not allow copying. Select the code and copy it yourself.');
  }
}

export function ExportPanel({ file, mirror }: { file: Blob; mirror: boolean }) {
  const snippet = snippetFor(mirror);
  return (
    <div class="panel">
      <button class="button large primary" onClick={() => download(file, fileName)}>
        <Icon name="download" />
        Download model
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
