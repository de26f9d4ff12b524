import { createTrainer } from 'midfea/train';
import { type Lesson, type LessonTimes, timeLesson } from './lesson.ts';

export { timeModel, timeProject } from '../operations.ts';

export async function teach(lesson: Lesson): Promise<LessonTimes> {
  using trainer = await createTrainer();
  return await timeLesson(
    { add: (frame, label, burst) => trainer.add(frame, String(label), { burst }), train: () => trainer.train() },
    lesson,
  );
}
