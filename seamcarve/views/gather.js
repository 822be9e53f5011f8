// Copy the pixels that outlast the first `count` seams from one ImageData into another.
// `order` holds, row by row, the number of the seam that takes each pixel of `source`.
// A negative `count` doubles that many seams instead. `target` must have the resulting size.
export function gather(source, order, count, vertical, target) {
  const from = new Uint32Array(source.data.buffer);
  const to = new Uint32Array(target.data.buffer);
  const { width, height } = source;
  const seams = Math.abs(count);
  const doubling = count < 0;
  if (vertical) {
    // Every row keeps as many pixels, so the rows need no telling apart.
    for (let at = 0, next = 0, end = width * height; at < end; at++) {
      if (order[at] >= seams) to[next++] = from[at];
      else if (doubling) to[next++] = to[next++] = from[at];
    }
    return;
  }
  // Where the next pixel of each column goes. Reading row by row suits the cache.
  const next = Int32Array.from({ length: width }, (_, x) => x);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const kept = order[at] >= seams;
      if (!kept && !doubling) continue;
      to[next[x]] = from[at];
      if (!kept) to[(next[x] += width)] = from[at];
      next[x] += width;
    }
  }
}
