// Copy the pixels that outlast the first `count` seams from one ImageData into another.
// `order` holds, row by row, the number of the seam that takes each pixel of `source`.
// A negative `count` doubles that many seams instead. `target` must have the resulting size.
export function gather(source, order, count, vertical, target) {
  const from = new Uint32Array(source.data.buffer);
  const to = new Uint32Array(target.data.buffer);
  const seams = Math.abs(count);
  const copiesOfSeam = count > 0 ? 0 : 2;
  // Where the next pixel of each line goes. Reading row by row suits the cache either way.
  const lines = vertical ? source.height : source.width;
  const next = Int32Array.from({ length: lines }, (_, line) => (vertical ? line * target.width : line));
  const stride = vertical ? 1 : target.width;
  for (let y = 0, at = 0; y < source.height; y++) {
    for (let x = 0; x < source.width; x++, at++) {
      const line = vertical ? y : x;
      for (let copies = order[at] < seams ? copiesOfSeam : 1; copies > 0; copies--) {
        to[next[line]] = from[at];
        next[line] += stride;
      }
    }
  }
}
