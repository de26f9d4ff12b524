import { signal } from '@preact/signals';
import type { ExplainOptions, Model, Region } from 'midfea';
import { useRef, useState } from 'preact/hooks';
import { placedAt } from '../camera/overlays.js';
import { useFrameSampler } from '../camera/use-frame.js';
import { clearGlow, paint } from '../ui/colour.js';
import { Switch } from '../ui/controls.js';

export const showHeatMap = signal(false);

export function HeatMapSwitch() {
  return <Switch label="Heat map" checked={showHeatMap.value} onChange={(on) => (showHeatMap.value = on)} />;
}

/** A viewfinder overlay: the evidence for the predicted class, or what one neuron responds to. */
export function HeatMap({ model, neuron }: { model: Model } & Pick<ExplainOptions, 'neuron'>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [region, setRegion] = useState<Region>();
  useFrameSampler(
    async ({ source }, ended) => {
      const map = await model.explain(source, { neuron });
      if (ended.aborted || !canvas.current) return;
      paint(canvas.current, map, (index) => clearGlow(map.data[index]!));
      setRegion(map.region);
    },
    [model, neuron],
  );
  return <canvas ref={canvas} class="heat-map" style={region && placedAt(region)} />;
}
