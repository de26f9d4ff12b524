import { MidfeaError } from '../errors.js';
import { readThroughCanvas } from './canvas.js';
import type { Reader } from './picture.js';

// What decides an image's picture. Setting either of the last two starts a download.
const attributes = ['crossorigin', 'referrerpolicy', 'sizes', 'srcset', 'src'];
const requestOf = (image: HTMLImageElement) => attributes.map((name) => image.getAttribute(name));

function imageFor(request: (string | null)[], document: Document): HTMLImageElement {
  const image = document.createElement('img');
  request.forEach((value, i) => value === null || image.setAttribute(attributes[i]!, value));
  return image;
}

/** Resolves once the image has loaded, failed or been asked for another picture. */
async function nextChange(image: HTMLImageElement): Promise<void> {
  // A lazy image outside the viewport would never load, and decode() waits for ever in a hidden tab.
  image.loading = 'eager';
  const listening = new AbortController();
  const observer = new MutationObserver(() => listening.abort());
  observer.observe(image, { attributeFilter: attributes });
  for (const type of ['load', 'error'])
    image.addEventListener(type, () => listening.abort(), { signal: listening.signal });
  await new Promise((resolve) => listening.signal.addEventListener('abort', resolve));
  observer.disconnect();
}

/** Reads the picture that the image has, or is loading, at this call. */
export async function readImage<Result>(image: HTMLImageElement, reader: Reader<Result>): Promise<Result> {
  const request = requestOf(image);
  while (!image.complete) {
    await nextChange(image);
    // The element has moved on to another picture, so one of our own loads this one.
    if (requestOf(image).some((value, i) => value !== request[i])) image = imageFor(request, image.ownerDocument);
  }
  if (image.naturalWidth === 0) {
    const cause = image.currentSrc || image.src ? 'did not load. Check its address, format and CORS' : 'has no src';
    throw new MidfeaError('BAD_IMAGE', `The image ${cause}.`);
  }
  return readThroughCanvas(image, image.naturalWidth, image.naturalHeight, reader);
}
