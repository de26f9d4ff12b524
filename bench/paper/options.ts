// The paper's configurations, as arguments of the command line.
import { settings } from '../common/cli.ts';

export const PAPER = ['--recipe', 'paper'];
export const UNPROJECTED = [...PAPER, ...settings('projection=off')];
export const SVM = settings('ns=off');

export const FACES = [...UNPROJECTED, ...settings('width=48', 'height=66', 'shape.words=500', 'shape.cells=3')];
export const AGES = [
  ...UNPROJECTED,
  ...settings('width=60', 'height=60', 'shape.words=500', 'shape.cells=7', 'shape.overlap=on'),
];
/** The paper gives AR's 100 people 300 neurons. */
export const FACE_NEURONS = settings('ns.per-class=3');
