import type { Stage } from 'midfea';
import { useEffect, useRef } from 'preact/hooks';
import { glow, paint, pixel, twoSided, wheel } from '../ui/colour.js';
import { count } from '../ui/text.js';
import { useOnScreen } from '../ui/use-on-screen.js';
import { describe } from './descriptions.js';

/** A stage with more channels than this shows its first eight. */
const mostMaps = 9;

/** Turns an index into `data` into a pixel. The maps of a stage share one scale, so that they can be compared. */
function colouring({ kind, data, width, height }: Stage, maps: number): (index: number) => number {
  const area = width * height;
  if (kind === 'picture') return (at) => pixel(data[at]! * 255, data[area + at]! * 255, data[2 * area + at]! * 255);
  // Stepping by the golden ratio gives words with close numbers distant colours.
  if (kind === 'words') return (at) => wheel((data[at]! * 0.618) % 1);
  let peak = Number.MIN_VALUE;
  for (let at = 0; at < maps * area; at++) peak = Math.max(peak, Math.abs(data[at]!));
  if (kind === 'magnitudes') return (at) => glow(data[at]! / peak);
  // The square root keeps faint edges in sight beside strong ones.
  return (at) => twoSided(0.5 + (Math.sign(data[at]!) * Math.sqrt(Math.abs(data[at]!) / peak)) / 2);
}

export function StageMaps({ stage }: { stage: Stage }) {
  const row = useRef<HTMLDivElement>(null);
  const onScreen = useOnScreen(row);
  const { name, kind, width, height, channels } = stage;
  const maps = kind === 'picture' ? 1 : channels > mostMaps ? 8 : channels;
  useEffect(() => {
    if (!onScreen) return;
    const pixelAt = colouring(stage, maps);
    row.current?.querySelectorAll('canvas').forEach((canvas, map) => {
      paint(canvas, stage, (index) => pixelAt(map * width * height + index));
    });
  }, [stage, onScreen]);

  const amount = kind === 'picture' || maps === channels ? count(maps, 'map') : `${maps} of ${channels} maps`;
  return (
    <li class="stage-maps">
      <header>
        <h3>{name}</h3>
        <p class="hint figure">
          {amount}, {width}×{height}
        </p>
        <p class="hint">{describe(name)}</p>
      </header>
      <div ref={row} class="maps" role="img" aria-label={`${name}: ${amount}`}>
        {Array.from({ length: maps }, (_, map) => (
          <canvas key={map} style={{ aspectRatio: `${width} / ${height}` }} />
        ))}
      </div>
    </li>
  );
}
