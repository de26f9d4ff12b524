export { loadDetector } from './detect/detector.js';
export type * from './detect/types.js';
export { MidfeaError, type ErrorCode } from './index.js';
