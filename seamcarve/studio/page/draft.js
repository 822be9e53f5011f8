// The picture at any size at once, gathered from the order of seams that the server sent.
import { gather } from "./gather.js";
import { otherSide } from "./state.js";

let scratch = new ArrayBuffer(0);

// A reply's data is RGBA rows, and for a draft, then the number of each pixel's seam.
export function imageOf(reply) {
  const { data, width, height } = reply;
  if (reply.image) return reply.image;
  const end = 4 * width * height;
  return (reply.image = new ImageData(end === data.length ? data : data.slice(0, end), width, height));
}

// The side whose draft leaves the least to be made up by stretching.
export function bestSide(replies, size) {
  const stretch = (side) => Math.abs(Math.log(size[otherSide(side)] / replies[side].size[otherSide(side)]));
  return ["width", "height"].filter((side) => replies[side]).sort((a, b) => stretch(a) - stretch(b))[0];
}

// Beyond the seams that there are, this stops, and the canvas stretches what it has.
export function gathered(reply, side, length) {
  const source = imageOf(reply);
  const order = new Uint16Array(reply.data.buffer, source.data.length);
  const wanted = Math.round(source[side] * (1 - length / reply.size[side]));
  const count = Math.max(-Math.min(reply.seams, source[side] >> 1), Math.min(wanted, reply.seams));
  const { width, height } = { width: source.width, height: source.height, [side]: source[side] - count };
  const bytes = 4 * width * height;
  if (scratch.byteLength < bytes) scratch = new ArrayBuffer(2 * source.data.length);
  const target = new ImageData(new Uint8ClampedArray(scratch, 0, bytes), width, height);
  gather(source, order, count, side === "width", target);
  return target;
}
