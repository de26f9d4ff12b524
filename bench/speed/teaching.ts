import { group } from 'd3-array';
import sharp from 'sharp';
import { task } from '../accuracy/tasks.ts';
import { Chromium, type Tab } from '../common/chromium.ts';
import { inTurn } from '../common/in-turn.ts';
import { duration, table, times } from '../common/results-page.ts';
import { median, takeTurns } from '../common/rounds.ts';
import { CAMERA, publishPeer } from './fixtures.ts';
import type { Lesson, LessonTimes } from './pages/lesson.ts';
import { openTeachableMachine, openTraining } from './tabs.ts';

const CAMERA_INTERVAL = 1000 / 30;

function publishFrames(chromium: Chromium): Promise<string[][]> {
  const classes = [...group(task('hands-photos').test, ({ label }) => label).values()];
  return inTurn(classes, (pictures) =>
    inTurn(pictures.slice(0, 100), async ({ path, label }) =>
      chromium.publish(
        `${label}/${pictures.findIndex((one) => one.path === path)}.jpg`,
        await sharp(path).resize(CAMERA).toBuffer(),
      ),
    ),
  );
}

export function teachingTable(): Promise<string> {
  return Chromium.run(async (chromium) => {
    publishPeer(chromium);
    const classes = await publishFrames(chromium);
    type Teaching = Tab<{ teach: (lesson: Lesson) => Promise<LessonTimes> }>;
    const lesson = (open: () => Promise<Teaching>, interval: number) => async () => {
      const { call, page } = await open();
      const result = await call.teach({ classes, interval });
      await page.close();
      return result;
    };
    const hurried = await takeTurns(
      {
        'Teachable Machine': lesson(() => openTeachableMachine(chromium), 0),
        '**midfea**': lesson(() => openTraining(chromium), 0),
        '**midfea, SIMD128**': lesson(() => openTraining(chromium, 'simd'), 0),
      },
      { rounds: 3, warmUp: 0 },
    );
    const paced = await lesson(() => openTraining(chromium), CAMERA_INTERVAL)();

    const total = (runs: LessonTimes[]) => median(runs.map((run) => run.total));
    const waits = (runs: LessonTimes[]) => [
      duration(median(runs.map((run) => run.afterTrainPressed))),
      duration(Math.max(...runs.map((run) => run.longestTask))),
    ];
    const peer = total(hurried['Teachable Machine']);
    return table(
      ['3 classes × 100 frames', 'Add and train', 'Speed', 'From pressing Train', 'Longest main-thread task'],
      [
        ...Object.entries(hurried).map(([name, runs]) => [
          name,
          duration(total(runs)),
          times(peer / total(runs)),
          ...waits(runs),
        ]),
        ['**midfea**, recorded at 30 frames a second', '', '', ...waits([paced])],
      ],
    );
  });
}
