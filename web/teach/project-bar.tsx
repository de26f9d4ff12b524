import { changeSettings, startOver } from '../project/edits.js';
import type { Settings } from '../project/entries.js';
import { isPlainClassName } from '../project/names.js';
import { project } from '../storage/stores.js';
import { FileButton } from '../ui/controls.js';
import type { NamedFile } from '../ui/files.js';
import { count } from '../ui/text.js';
import { busyWith } from './jobs/activity.js';
import { importFiles } from './jobs/import.js';

const tasks: [Settings['task'], string][] = [
  ['classes', 'Classes'],
  ['number', 'A number'],
];

export function ProjectBar() {
  const add = (files: NamedFile[]) => void importFiles(files);
  const { classes, numbers, settings, pictures } = project.view;
  const setAside = [numbers, ...classes].reduce((sum, each) => sum + each.pictures.length, -pictures.size);
  const isBlank = pictures.size + setAside === 0 && classes.every(({ name }) => isPlainClassName(name));
  return (
    <div class="project-bar" role="group" aria-label="Project">
      <div class="toolbar">
        <FileButton icon="file" pick="files" label="Import a project or Teachable Machine archive" onFiles={add}>
          Import
        </FileButton>
        <FileButton icon="folder" pick="folder" label="Folder of class folders" onFiles={add}>
          Folder
        </FileButton>
        <button class="button quiet last" disabled={isBlank && !busyWith.value} onClick={() => startOver(project)}>
          Start over
        </button>
      </div>
      <div class="toolbar">
        <span class="hint" id="task-label">
          The model answers with
        </span>
        <div class="segments" role="group" aria-labelledby="task-label">
          {tasks.map(([task, label]) => (
            <button
              key={task}
              aria-pressed={task === settings.task}
              onClick={() => task !== settings.task && changeSettings(project, 'what the model answers', { task })}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
      {setAside > 0 && (
        <p class="hint">
          Also kept here, but not trained on or downloaded: {count(setAside, 'picture')} of{' '}
          {settings.task === 'number' ? 'classes' : 'a number'}.
        </p>
      )}
    </div>
  );
}
