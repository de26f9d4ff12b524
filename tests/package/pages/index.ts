export * from './sources.js';
export * from './watch.js';
