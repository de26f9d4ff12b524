import { useEffect, useRef } from 'preact/hooks';
import { mirror } from './jobs/mirror.js';

const side = 128;

/**
 * The centre square of a picture of any shape, which is what a model sees. It is a canvas, because an object URL for
 * each picture would block the page while the browser registers it.
 */
export function Thumbnail({ file }: { file: Blob }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    void createImageBitmap(file).then((picture) => {
      const scale = side / Math.min(picture.width, picture.height);
      const [width, height] = [picture.width * scale, picture.height * scale];
      const pen = canvas.current?.getContext('2d', { willReadFrequently: true });
      pen?.drawImage(picture, (side - width) / 2, (side - height) / 2, width, height);
      picture.close();
    });
  }, [file]);
  return <canvas ref={canvas} class="thumbnail" width={side} height={side} data-mirrored={mirror.value || undefined} />;
}
