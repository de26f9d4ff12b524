// Runs each fuzzer of the `sanitizers` build briefly from a fixed random seed, so that the tests repeat. Given a number of
// seconds, it explores afresh for that long.
// The seeds are made by the command of the `native` build.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { encodeNpy } from '../cli/npy.js';
import { cliPath } from '../support/cli.js';
import { writeShapeFolders } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { rawZip } from '../support/raw-zip.js';

const seconds = process.argv[2];
const scratch = scratchFolder();
const byte = Uint8Array.of(1);
const manifests = [
  '{"format":1,"mirror":true,"classes":[{"name":"a/b","folder":"a"}],"samples":[{"path":"a/1.png","burst":3}]}',
  '{"format":1,"samples":[{"path":"a/1.png","value":1.5}]}',
  '{"type":"image","appdata":{"epochs":50}}',
];
const matrix = [0, 1, 2, 3].map((row) => [row, row % 2, 1]);
const seeds = {
  csv: ['Title\r\n\r\nPath;age\r\n"a;""b""";1.234,5\r\n=c;-2\r\n', "\ufeffpath,age,x\n'+a\\b,1e3,\n"],
  npy: [encodeNpy(matrix), encodeNpy(matrix, '>f8'), encodeNpy(matrix, '<i2', true)],
  manifest: manifests,
  archive: [
    zipSync({ 'all/train/a/1.png': byte, 'all/train/b/': new Uint8Array(), 'all/test/a/1.png': byte }),
    zipSync({ 'midfea.json': strToU8(manifests[0]!), 'a/1.png': byte }),
    zipSync({ 'a-samples.zip': zipSync({ '0.jpg': byte }) }),
    rawZip([{ name: Uint8Array.of(0x95, 0x5c, ...strToU8('/1.png')), content: byte }]),
    zipSync({ 'manifest.json': strToU8(manifests[2]!), 'a-!-0.jpg': byte }),
  ],
  layout: [
    'all/train/a/1.png\nall/train/.5/\nall/test/a/1.png\nall/.b/1.png',
    'a/train/1.png\na/val/1.png\nb\\1.png\nc-samples (1).zip',
    'p/manifest.json\np/a-!-0.jpg\nq/midfea.json',
  ],
  picture: ['P2 2 2 1023 0 9 500 1023\n', 'P3 1 1 15 1 2 3\n', 'Pf\n2 1\n-1\nAAAAAAAB'],
  model: [],
};
for (const [name, files] of Object.entries(seeds)) {
  mkdirSync(join(scratch.path, name));
  files.forEach((file, index) => writeFileSync(join(scratch.path, name, String(index)), file));
}

for (const name of readdirSync(join(root, 'models')).filter((name) => name.endsWith('.midfea'))) {
  copyFileSync(join(root, 'models', name), join(scratch.path, 'model', name));
}
writeShapeFolders(join(scratch.path, 'shapes'), 2);
writeFileSync(join(scratch.path, 'X.npy'), encodeNpy(matrix));
writeFileSync(join(scratch.path, 'X.csv'), 'age\n1\n2\n3\n4\n');
[
  'shapes --recipe compact --set ns=off',
  'shapes --set shape=off --set colour=off --set width=48 --set height=48',
  'shapes --recipe paper',
  'shapes --recipe convnet --set convnet=RR',
  'X.npy --regress age',
].forEach((options, index) => {
  execFileSync(cliPath, ['train', ...options.split(' '), '-o', `model/${index}`], { cwd: scratch.path, stdio: 'pipe' });
});

const build = join(root, 'build/sanitizers');
for (const name of Object.keys(seeds)) {
  const length = seconds ? [`-max_total_time=${seconds}`] : ['-seed=1', `-runs=${name === 'model' ? 300 : 2000}`];
  const options = [...length, '-timeout=60', '-close_fd_mask=2'];
  const { status, stderr } = spawnSync(join(build, `fuzz_${name}`), [...options, `-artifact_prefix=${build}/`, name], {
    cwd: scratch.path,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  console.log(`fuzz_${name}: ${status === 0 ? stderr.trim().split('\n').pop() : stderr}`);
  if (status !== 0) process.exitCode = 1;
}
scratch.remove();
