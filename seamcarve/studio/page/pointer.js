// Follow one press of a mouse, pen or finger. `begin` returns { move, end }, or nothing to decline.
export function onDrag(element, begin) {
  let pressed = false;
  element.addEventListener("pointerdown", (down) => {
    const gesture = !pressed && down.button === 0 && begin(down);
    if (!gesture) return;
    pressed = true;
    down.stopPropagation();
    element.setPointerCapture(down.pointerId);
    const listening = new AbortController();
    const on = (type, listener) =>
      element.addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), {
        signal: listening.signal,
      });
    on("pointermove", gesture.move);
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        pressed = false;
        listening.abort();
        gesture.end?.();
      });
    }
  });
}
