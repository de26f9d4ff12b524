import { useState } from 'preact/hooks';

export interface NamedFile {
  /** With the names of the chosen or dropped folders that lead to it. */
  path: string;
  file: File;
}

export const isModelFile = (name: string) => /\.midfea$/i.test(name);

export function picked(input: HTMLInputElement): NamedFile[] {
  return Array.from(input.files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<NamedFile> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield { path: entry.fullPath.slice(1), file };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a hundred entries at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return;
    for (const child of children) yield* filesUnder(child);
  }
}

async function dropped(transfer: DataTransfer): Promise<NamedFile[]> {
  // The items are gone after the first await.
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: NamedFile[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) for await (const inner of filesUnder(entry)) files.push(inner);
    else if (file) files.push({ path: file.name, file });
  }
  return files;
}

/** Attributes that make an element take dropped files and folders. The innermost such element gets them. */
export function useDropTarget(onFiles: (files: NamedFile[]) => void, onTrouble: (text: string) => void) {
  const [over, setOver] = useState(false);
  const claim = (event: DragEvent) => {
    const mine = !event.defaultPrevented && event.dataTransfer?.types.includes('Files') === true;
    if (mine) event.preventDefault();
    return mine;
  };
  return {
    'data-dropping': over || undefined,
    onDragOver: (event: DragEvent) => setOver(claim(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event: DragEvent) => {
      setOver(false);
      if (!claim(event) || !event.dataTransfer) return;
      dropped(event.dataTransfer).then(onFiles, () => onTrouble('That folder could not be read. Try a zip of it.'));
    },
  };
}

export function download(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // Some browsers read the address only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
