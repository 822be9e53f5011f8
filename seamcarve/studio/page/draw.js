// Put the server's pixels on a canvas or, with none, empty it.
export function draw(canvas, picture) {
  canvas.width = picture?.width ?? 1;
  canvas.height = picture?.height ?? 1;
  if (picture) canvas.getContext("2d").putImageData(new ImageData(picture.data, picture.width, picture.height), 0, 0);
}
