// What people are meant to read and change comes first in the file, and the two bulky parts last.
const editablePart = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>My model</title>
<link rel="icon" href="data:,">

<!-- This one file is the whole program. It needs no network, and no picture leaves the device.
     Change it in any text editor, save it, and reload the page. -->

<style>
  :root { color-scheme: light dark; font: 18px system-ui, sans-serif; }
  body { max-width: 32rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  video { width: 100%; border-radius: 12px; background: #8883; }
  h1 { margin: 0.5rem 0; }
  pre { margin: 0; font: inherit; line-height: 1.6; white-space: pre-wrap; }
</style>

<video id="camera" muted playsinline></video>
<h1 id="answer">Waiting for the camera</h1>
<pre id="details"></pre>

<script type="module">
  const camera = document.querySelector('#camera');
  const answer = document.querySelector('#answer');
  const details = document.querySelector('#details');

  // This runs for each frame of the camera. Make it do what you like.
  //   label    the best class
  //   unknown  true if the picture is unlike all that the model was taught
  //   ranking  every class as { label, confidence }, best first
  //   value    the answer of a model that was taught numbers, in place of classes
  function show({ label, unknown, ranking, value }) {
    if (unknown) answer.textContent = 'Not sure';
    else if (value === undefined) answer.textContent = label;
    else answer.textContent = value.toLocaleString(undefined, { maximumSignificantDigits: 4 });

    const lines = ranking.slice(0, 5).map((each) => \`\${each.label}: \${Math.round(each.confidence * 100)}%\`);
    details.textContent = lines.join('\\n');
  }

  try {
    const model = await midfea.loadModel(modelFile);
    camera.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
    if (model.framing.mirror) camera.style.transform = 'scaleX(-1)'; // only for the eye
    await camera.play();
    for await (const prediction of model.watch(camera)) show(prediction);
    answer.textContent = 'The camera stopped';
    details.textContent = 'Reload the page to start again.';
  } catch (error) {
    console.error(error);
    answer.textContent = camera.srcObject ? 'Something went wrong' : 'Could not start';
    details.textContent = \`\${error.message}\\nThis page needs a camera, and your permission to use it.\`;
  }
</script>
`;

/** Short lines, because some editors stall on a long one. An address may be broken anywhere. */
function base64Lines(bytes: Uint8Array): string {
  const bytesPerLine = 90;
  const lines = [];
  for (let start = 0; start < bytes.length; start += bytesPerLine) {
    lines.push(btoa(String.fromCharCode(...bytes.subarray(start, start + bytesPerLine))));
  }
  return lines.join('\n');
}

/** HTML would act on these even within a script's strings and comments. */
const escapeScript = (script: string) => script.replace(/<(?=!--|\/?script)/gi, '\\x3C');

/**
 * One HTML file that runs a classifier or a regressor on the camera, from a folder and offline. `library` is the text
 * of `midfea/midfea.global.js`, which ends with its notices.
 */
export function workingPage(library: string, model: Uint8Array): string {
  return `${editablePart}
<!-- The rest needs no changes: your model, the midfea library, and the library's licences. -->

<script>
const modelFile = \`data:application/octet-stream;base64,
${base64Lines(model)}\`;
</script>

<script>
${escapeScript(library)}
</script>
</html>
`;
}
