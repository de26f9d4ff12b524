export { MidfeaError, type ErrorCode } from './errors.js';
export { limits } from './limits.js';
export { loadModel } from './model.js';
export type * from './types.js';
