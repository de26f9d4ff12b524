import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { root } from './paths.ts';
import { isDryRun } from './results-page.ts';

export interface Point {
  line: string;
  x: number;
  /** A fraction. */
  y: number;
}

/** Writes docs/charts/NAME.svg, accuracy against a logarithmic axis, and gives the Markdown that shows it. */
export function lineChart(name: string, xLabel: string, points: Point[]): string {
  const channels = { x: 'x', y: 'y', z: 'line' };
  const svg = Plot.plot({
    document: parseHTML('').document,
    width: 560,
    height: 280,
    marginRight: 130,
    x: { type: 'log', label: xLabel, ticks: [...new Set(points.map(({ x }) => x))], tickFormat: String },
    y: { label: 'Accuracy (%)', percent: true, grid: true, nice: true },
    marks: [
      Plot.line(points, { ...channels, stroke: 'line', marker: 'circle' }),
      Plot.text(points, Plot.selectLast({ ...channels, text: 'line', fill: 'line', textAnchor: 'start', dx: 8 })),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'background: white; color: black');
  if (!isDryRun()) {
    mkdirSync(join(root, 'docs', 'charts'), { recursive: true });
    writeFileSync(join(root, 'docs', 'charts', `${name}.svg`), `${svg.outerHTML}\n`);
  }
  return `![Accuracy against ${xLabel.toLowerCase()}](charts/${name}.svg)`;
}
