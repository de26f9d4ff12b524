import type { ComponentChildren } from 'preact';

interface WorkbenchProps {
  title: string;
  lead: ComponentChildren;
  /** The viewfinder, which stays in sight while the rest scrolls. */
  stage: ComponentChildren;
  /** A small stage leaves most of the room to the children. */
  size?: 'large' | 'small';
  children: ComponentChildren;
}

/** The layout of every page: a heading, the camera, and panels beside or below it. */
export function Workbench({ title, lead, stage, size = 'large', children }: WorkbenchProps) {
  return (
    <div class={`workbench ${size}`}>
      <div class="intro">
        <h1>{title}</h1>
        <p>{lead}</p>
      </div>
      <div class="stage">{stage}</div>
      <div class="panels">{children}</div>
    </div>
  );
}
