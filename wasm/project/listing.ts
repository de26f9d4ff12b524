import type { Project, ProjectSample } from '../train/types.js';

/** A project, without its pictures. */
export interface Listing extends Omit<Project, 'samples'> {
  samples: Omit<ProjectSample, 'picture'>[];
}

/** So that 2.jpg comes before 10.jpg. */
export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;
