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

/** Writes docs/charts/NAME.svg, accuracy against evenly spaced values of x, and gives the Markdown that shows it. */
export function lineChart(name: string, xLabel: string, points: Point[]): string {
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 560,
    height: 280,
    marginRight: 130,
    x: { type: 'point', label: xLabel, tickFormat: String, padding: 0.2 },
    y: { label: 'Accuracy (%)', percent: true, grid: true, nice: true },
    marks: [
      Plot.line(points, { x: 'x', y: 'y', stroke: 'line', marker: 'circle' }),
      [...new Set(points.map(({ line }) => line))].map((line, row) =>
        Plot.text([line], { fill: String, frameAnchor: 'top-right', textAnchor: 'start', dx: 10, dy: 16 * row }),
      ),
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
