import { project } from '../storage/stores.js';
import { FileButton } from '../ui/controls.js';
import { importFiles } from './jobs/import.js';

/** Adds pictures to the first class that has none, for someone whose camera does not work. */
export function TeachFromFiles() {
  const { taught } = project.view;
  const next = taught.find(({ pictures }) => pictures.length === 0) ?? taught[0];
  return (
    <FileButton
      icon="picture"
      pick="files"
      accept="image/*,.zip"
      onFiles={(files) => void importFiles(files, next?.id)}
    >
      Teach from files
    </FileButton>
  );
}
