export { limits, MidfeaError, type ErrorCode } from './index.js';
export { readProject } from './project/read.js';
export { writeProject } from './project/write.js';
export { createTrainer } from './train/trainer.js';
export type * from './train/types.js';
