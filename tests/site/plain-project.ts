// What a project should be, written the slow and obvious way: edits that change plain objects, applied in order.

export interface PlainClass {
  name: string;
  /** A class that is `idle` shows only while it has pictures. */
  state: 'shown' | 'idle' | 'deleted';
}

export interface PlainPicture {
  classId: string;
  takeId: string;
  group: string;
  state: 'shown' | 'idle' | 'deleted';
}

export class PlainState {
  readonly classes = new Map<string, PlainClass>();
  readonly pictures = new Map<string, PlainPicture>();
  /** What has been changed since it was made. */
  readonly touched = new Set<string>();

  change(ids: string[], fields: Partial<PlainClass & PlainPicture>): void {
    for (const id of ids) {
      const thing = this.classes.get(id) ?? this.pictures.get(id);
      // Changing a thing keeps it, even if the step that made it has been undone.
      if (thing?.state === 'idle' && !this.touched.has(id)) thing.state = 'shown';
      if (thing) Object.assign(thing, fields);
      this.touched.add(id);
    }
  }

  /** Each class in order, with its name and its pictures' ids and groups. */
  shown(): [id: string, name: string, pictures: string[]][] {
    return [...this.classes].flatMap(([id, { name, state }]) => {
      const pictures = [...this.pictures].filter(([, each]) => each.classId === id && each.state === 'shown');
      const isShown = state === 'shown' || (state === 'idle' && pictures.length > 0);
      return isShown ? [[id, name, pictures.map(([pictureId, { group }]) => `${pictureId} ${group}`)]] : [];
    });
  }
}

export interface PlainEdit {
  classes?: [id: string, name: string][];
  pictures?: [id: string, picture: Pick<PlainPicture, 'classId' | 'takeId'>][];
  apply?: (state: PlainState) => void;
  undone?: boolean;
}

export class PlainProject {
  readonly edits: PlainEdit[] = [
    {
      classes: [
        ['number', 'The number'],
        ['1', 'Class 1'],
        ['2', 'Class 2'],
      ],
    },
  ];
  /** The pictures that were in the bin when it was emptied. */
  readonly emptied = new Set<string>();

  state(): PlainState {
    const state = new PlainState();
    for (const { classes = [], pictures = [], apply, undone } of this.edits) {
      const made = undone ? 'idle' : 'shown';
      for (const [id, name] of classes) state.classes.set(id, { name, state: made });
      for (const [id, picture] of pictures)
        if (!this.emptied.has(id)) state.pictures.set(id, { ...picture, group: '', state: made });
      if (!undone) apply?.(state);
    }
    return state;
  }
}
