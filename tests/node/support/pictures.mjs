import { readFileSync } from "node:fs";

import { PNG } from "pngjs";

export const readPicture = (path) => PNG.sync.read(readFileSync(path));

/** The mean and the largest difference of the colour channels in a square of two opaque pictures, from 0 to 255. */
export function difference(a, b, [left, top, width, height] = [0, 0, a.width, a.height]) {
  let [sum, largest] = [0, 0];
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      for (let channel = 0; channel < 3; channel++) {
        const gap = Math.abs(a.data[(y * a.width + x) * 4 + channel] - b.data[(y * b.width + x) * 4 + channel]);
        sum += gap;
        largest = Math.max(largest, gap);
      }
    }
  }
  return { mean: sum / (3 * width * height), largest };
}
