// The project's logic without a browser: random edits, undo, redo and reloads in two tabs.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { emptyBin, restore } from '../../web/project/bin.js';
import * as edits from '../../web/project/edits.js';
import { idsOf, type Entry, type PictureEntry } from '../../web/project/entries.js';
import { planImport } from '../../web/project/import-plan.js';
import { Project } from '../../web/project/project.js';
import { takesOf, type View } from '../../web/project/view.js';
import { SavedMap } from '../../web/storage/saved-map.js';
import { seededRandom } from '../support/pictures.js';
import { MemoryDisk } from './memory-disk.js';
import { PlainProject, type PlainEdit } from './plain-project.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
const names = ['cat', 'dog', 'Class 1', 'Class 2', 'cat (2)'];
const file = new Blob(['picture']);

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

const shownIn = ({ numbers, classes }: View) => [numbers, ...classes];
const presentIn = (view: View) => shownIn(view).flatMap(({ pictures }) => pictures);
const binnedIn = ({ bin }: View) => bin.flatMap(({ pictures }) => pictures);
const outline = (view: View) =>
  shownIn(view).map(({ id, name, pictures }) => [id, name, pictures.map((each) => `${each.id} ${each.group ?? ''}`)]);

class Tab {
  readonly store: SavedMap<Entry>;
  readonly project: Project;
  readonly done: PlainEdit[] = [];
  readonly undone: PlainEdit[] = [];

  constructor(disk: MemoryDisk<Entry>, name: string) {
    this.store = new SavedMap(disk.connect(name));
    this.project = new Project(this.store);
  }
}

/** Does something at random to the project, and gives the same for the plain one. */
function randomEdit(project: Project, random: () => number): PlainEdit | undefined {
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const before = project.view;
  const [someClass, anywhere, name] = [pick(before.classes), pick(shownIn(before))!, pick(names)!];
  const take = pick(takesOf(anywhere.pictures));
  const some = take && (random() < 0.5 ? take.pictures : [pick(take.pictures)!]);
  const newClasses = () =>
    project.view.classes
      .filter(({ id }) => !idsOf(before.classes).includes(id))
      .map(({ id }, index): [string, string] => [id, `Class ${index + 1}`]);
  const plain = (pictures: Omit<PictureEntry, 'file'>[]) =>
    pictures.map(({ id, classId, takeId }): NonNullable<PlainEdit['pictures']>[0] => [id, { classId, takeId }]);

  const record = (): PlainEdit => {
    const [step, takeId] = [project.edit({ label: '' }), project.newId()];
    const frames = seeds(1 + random() * 3).map((): PictureEntry => {
      return { kind: 'sample', id: project.newId(), classId: anywhere.id, takeId, recorded: true, file };
    });
    for (const frame of frames) project.extend(step, [frame]);
    return { pictures: plain(frames) };
  };
  const choices: (() => PlainEdit | undefined)[] = [
    record,
    record,
    record,
    () => {
      const id = edits.addClass(project);
      return { classes: [[id, project.view.classes.find((each) => each.id === id)!.name]] };
    },
    () => {
      if (!someClass || edits.objectionTo(project, someClass.id, name)) return undefined;
      edits.renameClass(project, someClass.id, name);
      return { apply: (state) => state.change([someClass.id], { name }) };
    },
    () => {
      if (!someClass) return undefined;
      edits.deleteClass(project, someClass);
      return { apply: (state) => state.change([someClass.id], { state: 'deleted' }) };
    },
    () => {
      if (!some) return undefined;
      edits.deletePictures(project, some);
      return { apply: (state) => state.change(idsOf(some), { state: 'deleted' }) };
    },
    () => {
      if (!some || !someClass || anywhere === before.numbers) return undefined;
      edits.movePictures(project, some, someClass);
      return { apply: (state) => state.change(idsOf(some), { classId: someClass.id }) };
    },
    () => {
      if (!take) return undefined;
      edits.markTake(project, take, name);
      return {
        apply(state) {
          const members = [...state.pictures].filter(([, { takeId }]) => takeId === take.id).map(([id]) => id);
          state.change(members, { group: name });
        },
      };
    },
    () => {
      const classes = [...new Set([name, pick(names)!])];
      const samples = classes.map((target) => ({ path: '', target, picture: file, origin: '' }));
      const source = {
        name: '',
        isArchive: true,
        classes,
        samples,
        recipe: 'default' as const,
        mirror: false,
        skipped: [],
      };
      const plan = planImport(project, [source], new Map());
      const step = project.edit({ ...plan, label: '' });
      project.extend(
        step,
        plan.pictures.map((picture) => ({ ...picture, file })),
      );
      const spare = before.classes.filter((each) => each.pictures.length === 0 && /^Class \d+$/.test(each.name));
      return {
        classes: plan.makes.map(({ id, name }) => [id, name]),
        pictures: plain(plan.pictures),
        apply: (state) => state.change(idsOf(spare), { state: 'idle' }),
      };
    },
    () => {
      if (random() < 0.6) return undefined;
      edits.startOver(project);
      const doomed = idsOf([...before.classes, ...before.numbers.pictures]);
      return { classes: newClasses(), apply: (state) => state.change(doomed, { state: 'deleted' }) };
    },
    () => {
      const item = pick(before.bin);
      if (!item) return undefined;
      restore(project, item);
      const gained = idsOf(presentIn(project.view)).filter((id) => !idsOf(presentIn(before)).includes(id));
      expect(gained).toEqual(idsOf(item.pictures));
      const classIsGone = !idsOf(shownIn(before)).includes(item.classId);
      const ofItsClass = before.bin.find((other) => other.isClass && other.classId === item.classId)?.pictures ?? [];
      return {
        apply(state) {
          if (classIsGone) state.change(idsOf(ofItsClass), { state: 'deleted' });
          state.change([...idsOf(item.pictures), ...(classIsGone ? [item.classId] : [])], { state: 'shown' });
        },
      };
    },
  ];
  return pick(choices)!();
}

class World {
  readonly disk = new MemoryDisk<Entry>();
  readonly plain = new PlainProject();
  readonly tabs: Tab[] = [];

  constructor(readonly random: () => number) {}

  async open(index: number): Promise<void> {
    await (this.tabs[index] = new Tab(this.disk, `tab ${index}`)).project.opening;
  }

  async settle(): Promise<void> {
    for (const { store } of this.tabs) await store.save();
    this.disk.spreadNews();
    for (const { store } of this.tabs) await store.save();
  }

  edit({ project, done, undone }: Tab): boolean {
    // The clock may be put back at any time.
    vi.setSystemTime(Date.now() + Math.floor((this.random() - 0.3) * 100));
    const edit = randomEdit(project, this.random);
    if (!edit) return false;
    this.plain.edits.push(edit);
    done.push(edit);
    undone.length = 0;
    return true;
  }

  /** Edits, undoes, redoes or reloads. */
  async act(index: number): Promise<void> {
    const tab = this.tabs[index]!;
    const chance = this.random();
    if (chance < 0.58) return void this.edit(tab);
    if (chance > 0.96) {
      // A tab with unsaved work asks before it goes.
      await tab.store.save();
      return tab.store.hasUnsaved.value ? undefined : this.open(index);
    }
    const undoing = chance < 0.84;
    tab.project[undoing ? 'undo' : 'redo']();
    const edit = (undoing ? tab.done : tab.undone).pop();
    if (edit) (undoing ? tab.undone : tab.done).push(Object.assign(edit, { undone: undoing }));
  }

  emptyBin(tab: Tab): void {
    const { bin } = tab.project.view;
    for (const { id } of binnedIn(tab.project.view)) this.plain.emptied.add(id);
    emptyBin(tab.project);
    const classes = idsOf(bin.filter(({ isClass }) => isClass));
    this.plain.edits.push({ apply: (state) => state.change(classes, { state: 'deleted' }) });
    tab.done.length = tab.undone.length = 0;
  }

  /** Every picture is in exactly one place, and no two classes could be merged by their names. */
  expectNothingLost(view: View): void {
    expect(idsOf([...presentIn(view), ...binnedIn(view)]).sort()).toEqual(
      [...this.plain.state().pictures.keys()].sort(),
    );
    expect(new Set(view.classes.map(({ name }) => name)).size).toBe(view.classes.length);
  }
}

async function worldOf(seed: number, tabs: number): Promise<World> {
  const world = new World(seededRandom(seed));
  await Promise.all(seeds(tabs).map((index) => world.open(index)));
  await world.settle();
  return world;
}

test.for(seeds(10))('undo and redo revisit exactly the states that one tab went through, seed %i', async (seed) => {
  const world = await worldOf(seed, 1);
  const tab = world.tabs[0]!;
  const snapshot = () => [outline(tab.project.view), tab.project.view.settings];
  const states = [snapshot()];
  while (states.length < 40) if (world.edit(tab)) states.push(snapshot());
  for (const state of states.slice(0, -1).reverse()) {
    tab.project.undo();
    expect(snapshot()).toEqual(state);
    world.expectNothingLost(tab.project.view);
  }
  for (const state of states.slice(1)) {
    tab.project.redo();
    expect(snapshot()).toEqual(state);
  }
});

test.for(seeds(30))('two tabs that take turns agree with the plain project, seed %i', async (seed) => {
  const world = await worldOf(seed, 2);
  for (let turn = 0; turn < 100; turn++) {
    const index = Math.floor(world.random() * 2);
    if (world.random() < 0.02) world.emptyBin(world.tabs[index]!);
    else await world.act(index);
    await world.settle();

    const expected = world.plain.state().shown();
    for (const { project } of world.tabs) {
      // A name that an earlier class has too gains a number.
      const asNamed = outline(project.view).map(([id, name, pictures], place) => {
        const wanted = expected[place]?.[1];
        const isSecond = expected.slice(0, place).some(([, earlier]) => earlier === wanted);
        return [id, isSecond ? String(name).replace(/ \(\d+\)$/, '') : name, pictures];
      });
      expect(asNamed, `turn ${turn}`).toEqual(expected);
      world.expectNothingLost(project.view);
    }
  }
});

test.for(seeds(30))('tabs that hear of each other late, on a disk that fills, lose nothing, seed %i', async (seed) => {
  const world = await worldOf(seed, 2);
  for (let turn = 0; turn < 100; turn++) {
    await world.act(Math.floor(world.random() * 2));
    if (world.random() < 0.1) world.disk.isFull = !world.disk.isFull;
    if (world.random() < 0.2) await world.settle();
  }
  world.disk.isFull = false;
  await world.settle();
  await world.open(2);
  const [first, ...others] = world.tabs.map(({ project }) => project.view);
  world.expectNothingLost(first!);
  for (const view of others)
    expect([outline(view), view.bin, view.settings]).toEqual([outline(first!), first!.bin, first!.settings]);
});
