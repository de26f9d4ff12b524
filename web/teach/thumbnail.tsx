import { useEffect, useRef } from 'preact/hooks';
import { mirror } from './project/state.js';

/** A canvas, because an object URL for each picture would block the page while the browser registers it. */
export function Thumbnail({ file }: { file: Blob }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    void createImageBitmap(file).then((picture) => {
      if (canvas.current) Object.assign(canvas.current, { width: picture.width, height: picture.height });
      canvas.current?.getContext('2d', { willReadFrequently: true })?.drawImage(picture, 0, 0);
      picture.close();
    });
  }, [file]);
  return <canvas ref={canvas} class="thumbnail" width={1} height={1} data-mirrored={mirror.value || undefined} />;
}
