import { strToU8, zipSync, type Zippable } from 'fflate';
import { checkFileSize, readBytes } from '../runtime/files.js';
import { Ledger } from '../train/ledger.js';
import { checkMirror, checkRecipe } from '../train/settings.js';
import { burstNumber } from '../train/targets.js';
import type { ProjectContents, RecipeName, Target } from '../train/types.js';
import { embeddingsName, joinEmbeddings } from './embeddings.js';
import { archiveFile, extensionOf, pictureFile } from './files.js';
import { currentFormat, manifestName, type Manifest } from './manifest.js';

interface Contents {
  classes: readonly string[];
  samples: { target: Target; burst?: number; file: Uint8Array; embedding?: Float32Array }[];
  recipe: RecipeName;
  mirror: boolean;
  embedding?: Manifest['embedding'];
}

// What some file system refuses or changes, and the first letter of a name that Windows or a reader of projects reserves.
const unsafe =
  /[\p{Cc}\ufeff"%*/:<>?\\|]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|@eaDir|\$RECYCLE\.BIN|midfea\.json)$)./giu;

/** A folder for each class: safe on every file system, and distinct even where letter case is ignored. */
export function folderNames(classes: readonly string[]): Map<string, string> {
  const taken = new Set<string>();
  const folderFor = (name: string) => {
    const short = [...name.normalize('NFC')].slice(0, 50).join('');
    const safe = short.replace(
      unsafe,
      (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
    let folder = safe;
    for (let copy = 2; taken.has(folder.toUpperCase().toLowerCase()); copy++) folder = `${safe}~${copy}`;
    taken.add(folder.toUpperCase().toLowerCase());
    return folder;
  };
  return new Map(classes.map((name) => [name, folderFor(name)]));
}

export function zipProject({ classes, samples, recipe, mirror, embedding }: Contents): Uint8Array<ArrayBuffer> {
  checkFileSize(
    samples.reduce((bytes, { file }) => bytes + file.length, 0),
    archiveFile,
  );
  const folders = folderNames(classes);
  const entries: Zippable = Object.fromEntries([...folders.values()].map((folder) => [`${folder}/`, new Uint8Array()]));
  const listed = samples.map(({ target, burst, file }, index) => {
    const [folder, value] = typeof target === 'string' ? [folders.get(target)] : ['samples', target];
    const path = `${folder}/${String(index + 1).padStart(5, '0')}.${extensionOf(file) ?? 'jpg'}`;
    entries[path] = file;
    return { path, burst, value };
  });
  const manifest: Manifest = {
    format: currentFormat,
    recipe,
    mirror,
    classes: [...folders].map(([name, folder]) => ({ name, folder })),
    samples: listed,
    embedding,
  };
  entries[manifestName] = [strToU8(JSON.stringify(manifest, null, 1)), { level: 6 }];
  if (embedding) {
    const rows = samples.map((sample) => sample.embedding!);
    entries[embeddingsName] = joinEmbeddings(rows, embedding.size);
  }
  // Pictures are compressed already. The fixed date makes equal projects equal files.
  return zipSync(entries, { level: 0, mtime: new Date(2000, 0, 1) });
}

/** Zips picture files into a project as they are, with no trainer, on the calling thread. */
export async function writeProject({ classes, samples, recipe = 'default', mirror }: ProjectContents): Promise<Blob> {
  checkRecipe(recipe);
  checkMirror(mirror ?? false);
  const ledger = new Ledger();
  for (const name of classes) ledger.addClass(name);
  samples.forEach(({ target }, id) => ledger.put({ id, target }));
  const withFiles = [];
  for (const { target, burst, picture } of samples) {
    withFiles.push({ target, burst: burstNumber(burst), file: await readBytes(picture, pictureFile) });
  }
  const zip = zipProject({ classes: ledger.classes, samples: withFiles, recipe, mirror });
  return new Blob([zip], { type: 'application/zip' });
}
