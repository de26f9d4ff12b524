// What the site opens on while there is no model: two recordings and a training, in the studio's own project.
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { drawnThing, drawnThings } from '../camera/drawn-things.js';
import { camera, startCamera } from '../camera/feed.js';
import { SeenRegion } from '../camera/overlays.js';
import { Viewfinder } from '../camera/viewfinder.js';
import { openedModel } from '../models/choice.js';
import { ModelPicker } from '../models/picker.js';
import { objectionTo, renameClass, startOver } from '../project/edits.js';
import { isPlainClassName } from '../project/names.js';
import type { ProjectClass } from '../project/view.js';
import { project } from '../storage/stores.js';
import { TeachFromFiles } from '../teach/from-files.js';
import { CutShortImports, RefusedFiles } from '../teach/import-notes.js';
import { activity, busyWith } from '../teach/jobs/activity.js';
import { importFiles } from '../teach/jobs/import.js';
import { mirror } from '../teach/jobs/mirror.js';
import { handsFree, record } from '../teach/jobs/record.js';
import { obstacle, train, trainer, useReadyTrainer } from '../teach/jobs/trainer.js';
import { NameField } from '../teach/name-field.js';
import { useHistoryKeys } from '../teach/one-step.js';
import { Progress, Setback } from '../teach/progress.js';
import { RecordingChip } from '../teach/recording-chip.js';
import { StorageWarning } from '../teach/storage-warnings.js';
import { Thumbnail } from '../teach/thumbnail.js';
import { TrainButton, TrainerTrouble } from '../teach/train-panel.js';
import { classStyle } from '../ui/colour.js';
import { FileButton } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';
import { count } from '../ui/text.js';
import { Workbench } from '../ui/workbench.js';

/** The era of the project in which the lesson was given, and whether with the drawn things. */
const lesson = signal<{ era: string; drawn: boolean }>();

const isDrawn = () => camera.value.status === 'on' && camera.value.drawn;

const suggestions = [
  'Show it something, such as your face or a cup. Move it a little as it records.',
  'Now show it something else, such as your hand or a book.',
];

async function thenTrain(collecting: Promise<void>): Promise<void> {
  await collecting;
  lesson.value = { era: project.view.settings.era, drawn: isDrawn() };
  if (!obstacle.value) await train();
}

async function recordInto({ id, name }: ProjectClass): Promise<void> {
  const thing = drawnThing.value;
  if (isDrawn() && isPlainClassName(name) && !objectionTo(project, id, thing)) renameClass(project, id, thing);
  // Nobody has to get a drawing ready.
  await record(id, isDrawn() ? 'timed' : 'hands-free');
}

function Recorder({ into, index }: { into: ProjectClass; index: number }) {
  const drawn = isDrawn();
  useLayoutEffect(() => void (drawnThing.value = drawnThings[index]!), [index]);
  const recording = busyWith.value === 'recording';
  const cameraIsOn = camera.value.status === 'on';
  return (
    <>
      {cameraIsOn && <p class="hint">{drawn ? 'These drawings stand in for a camera.' : suggestions[index]}</p>}
      <div class="toolbar">
        {cameraIsOn ? (
          <button
            class="button large primary grow"
            onClick={() => (recording ? activity.value?.stop() : void thenTrain(recordInto(into)))}
          >
            {recording ? 'Stop' : `Record for ${handsFree.recordingSeconds} s`}
          </button>
        ) : (
          <p class="hint grow">Turn on the camera to record it, or</p>
        )}
        <FileButton
          icon="picture"
          pick="files"
          accept="image/*"
          onFiles={(files) => void thenTrain(importFiles(files, into.id))}
        >
          Use files
        </FileButton>
      </div>
    </>
  );
}

function Step(props: { title: string; state: 'done' | 'current' | 'later'; children?: ComponentChildren }) {
  return (
    <li class="step" data-state={props.state} aria-current={props.state === 'current' ? 'step' : undefined}>
      <h2>
        {props.title}
        {props.state === 'done' && <Icon name="check" />}
      </h2>
      {props.children}
    </li>
  );
}

function Steps({ classes }: { classes: ProjectClass[] }) {
  // A class stays the current one for as long as pictures are arriving in it.
  const arrivingIn = activity.value?.classId;
  const current = classes.find(({ id, pictures }) => (arrivingIn ? id === arrivingIn : pictures.length === 0));
  return (
    <ol class="panel lesson" aria-label="First lesson">
      {classes.map((each, index) => {
        const state = each === current ? 'current' : each.pictures.length > 0 ? 'done' : 'later';
        const latest = each.pictures.at(-1);
        return (
          <Step key={each.id} title={index === 0 ? 'Show it one thing' : 'Show it another'} state={state}>
            {state !== 'later' && (
              <div class="toolbar" style={classStyle(index)}>
                <span class="swatch" />
                <NameField of={each} />
                {latest && <span class="figure tally">{count(each.pictures.length, 'picture')}</span>}
                {latest && <Thumbnail file={latest.file} />}
              </div>
            )}
            {state === 'current' && <Recorder into={each} index={index} />}
          </Step>
        );
      })}
      <Step title="It tells them apart" state={current ? 'later' : 'current'}>
        {!current && !busyWith.value && <TrainButton look="large primary">Train</TrainButton>}
        <Progress of={['training', 'importing']} />
      </Step>
    </ol>
  );
}

export function FirstLesson() {
  useReadyTrainer();
  useHistoryKeys();
  const { classes, settings } = project.view;
  return (
    <Workbench
      title="Teach it two things in twenty seconds"
      lead="Show the camera one thing, then another. It learns to tell them apart, right here in the page."
      stage={
        <Viewfinder
          mirrored={mirror.value}
          onModel={openedModel.open}
          withoutCamera={<TeachFromFiles />}
          caption={<RecordingChip />}
          isGuided
        >
          {trainer.value && <SeenRegion by={trainer.value} />}
        </Viewfinder>
      }
    >
      {settings.task === 'classes' && classes.length === 2 ? (
        <Steps classes={classes} />
      ) : (
        <section class="panel">
          <h2>You have a project under way</h2>
          <a class="button large primary" href="#/teach">
            Carry on in Teach
          </a>
        </section>
      )}
      <TrainerTrouble />
      <Setback at={() => true} />
      <StorageWarning />
      <CutShortImports />
      <RefusedFiles />
      <ModelPicker hint="Have one already?" />
    </Workbench>
  );
}

/** What to do with the model that the lesson has just made. */
export function AfterLesson() {
  if (lesson.value?.era !== project.view.settings.era) return null;
  const again = () => {
    startOver(project);
    void startCamera();
  };
  return (
    <section class="panel" aria-labelledby="learned-heading">
      <h2 id="learned-heading">It has learned them</h2>
      <p class="hint">
        {lesson.value.drawn
          ? 'Choose what it sees, under the picture. It does not know the plant yet.'
          : 'Show it each again, and then something that it has never seen.'}{' '}
        In Teach you can add more, and download the model.
      </p>
      <div class="toolbar">
        <a class="button primary" href="#/teach">
          Carry on in Teach
        </a>
        {lesson.value.drawn && (
          <button class="button" onClick={again}>
            Start over with my camera
          </button>
        )}
      </div>
    </section>
  );
}
