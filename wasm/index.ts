export { MidfeaError, type ErrorCode } from './errors.js';
export { limits } from './limits.js';
export { loadModel } from './load-model.js';
export type * from './types.js';
