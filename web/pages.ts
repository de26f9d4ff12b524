import type { ComponentType } from 'preact';
import type { IconName } from './ui/icon.js';

export interface Page {
  /** What follows `#/` in the address. */
  path: string;
  title: string;
  icon: IconName;
  load: () => Promise<{ default: ComponentType }>;
}

/** The site's pages, in the order of the navigation. The first is the home page. */
export const pages: [Page, ...Page[]] = [
  { path: '', title: 'Live', icon: 'camera', load: () => import('./live/page.js') },
  { path: 'teach', title: 'Teach', icon: 'layers', load: () => import('./teach/page.js') },
  { path: 'inside', title: 'Look inside', icon: 'grid', load: () => import('./inside/page.js') },
  { path: 'detect', title: 'Detect', icon: 'target', load: () => import('./detect/page.js') },
];
