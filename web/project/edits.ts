// What a user can do to a project. Each of these is one step.
import { count, decimal } from '../ui/text.js';
import { idsOf, type Change, type ClassEntry, type Id, type Settings } from './entries.js';
import { freeName, plainClassName } from './names.js';
import type { Project } from './project.js';
import type { Picture, ProjectClass, Take } from './view.js';

const deletion = (things: { id: Id }[]): Change => ({ ids: idsOf(things), set: { standing: 'deleted' } });

export function addClass(project: Project): Id {
  const names = new Set(project.view.classes.map(({ name }) => name));
  const made: ClassEntry = {
    kind: 'class',
    id: project.newId(),
    name: freeName(names, plainClassName, names.size + 1),
  };
  project.edit({ label: `Added “${made.name}”.`, makes: [made] });
  return made.id;
}

export const tidyName = (typed: string) => typed.trim().normalize();

/** Why a class cannot have this name, if it cannot. */
export function objectionTo(project: Project, id: Id, name: string): string | undefined {
  if (!name) return 'A class needs a name.';
  const isTaken = project.view.classes.some((other) => other.id !== id && other.name === name);
  return isTaken ? 'Another class has this name.' : undefined;
}

export function renameClass(project: Project, id: Id, name: string, step?: Id): void {
  project.edit({ label: `Named a class “${name}”.`, changes: [{ ids: [id], set: { name } }] }, step);
}

export function deleteClass(project: Project, doomed: ProjectClass): void {
  const contents = doomed.pictures.length > 0 ? ` and its ${count(doomed.pictures.length, 'picture')}` : '';
  project.edit({ label: `Deleted “${doomed.name}”${contents}.`, changes: [deletion([doomed])] });
}

export function deletePictures(project: Project, pictures: Picture[]): void {
  project.edit({ label: `Deleted ${count(pictures.length, 'picture')}.`, changes: [deletion(pictures)] });
}

export function movePictures(project: Project, pictures: Picture[], to: ProjectClass): void {
  project.edit({
    label: `Moved ${count(pictures.length, 'picture')} to “${to.name}”.`,
    changes: [{ ids: idsOf(pictures), set: { classId: to.id } }],
  });
}

/** An empty `group` takes the mark away. */
export function markTake(project: Project, take: Take, group: string, step?: Id): void {
  const pictures = count(take.pictures.length, 'picture');
  const label = group ? `Marked ${pictures} as “${group}”.` : `Took the mark off ${pictures}.`;
  project.edit({ label, changes: [{ ids: [take.id], set: { group } }] }, step);
}

export function setValue(project: Project, take: Take, value: number, step?: Id): void {
  const label = `Set ${count(take.pictures.length, 'picture')} to ${decimal(value)}.`;
  project.edit({ label, changes: [{ ids: [take.id], set: { value } }] }, step);
}

export function changeSettings(project: Project, what: string, settings: Partial<Settings>, step?: Id): void {
  project.edit({ label: `Changed ${what}.`, settings }, step);
}

export function startOver(project: Project): void {
  const { classes, numbers } = project.view;
  const era = project.newId();
  project.edit(
    {
      label: 'Started over. The old project is in the bin.',
      changes: [deletion([...classes, ...numbers.pictures])],
      makes: [1, 2].map((number) => ({ kind: 'class', id: project.newId(), name: plainClassName(number) })),
      settings: { era, mirror: undefined },
    },
    era,
  );
}
