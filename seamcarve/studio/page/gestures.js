// One gesture at a time. While it lasts no shortcut works, and Escape takes it back.
import { state, update } from "./state.js";

// `finish` ends it. `signal` is aborted however it stops.
export function beginGesture({ end, cancel }) {
  const stopped = new AbortController();
  const stop = (outcome) => () => {
    stopped.abort();
    update({ gesture: null });
    outcome?.();
  };
  update({ gesture: { cancel: stop(cancel) } });
  return { finish: stop(end), signal: stopped.signal };
}

// Follow a press of a mouse, pen or finger. `begin` returns { move, end, cancel }, or nothing to decline.
export function onDrag(element, begin, { capture = false, buttons = [0] } = {}) {
  const press = (down) => {
    const gesture = !state.gesture && buttons.includes(down.button) && begin(down);
    if (!gesture) return;
    element.setPointerCapture(down.pointerId);
    const { finish, signal } = beginGesture(gesture);
    const listeners = { pointermove: gesture.move, pointerup: finish, pointercancel: state.gesture.cancel };
    for (const [type, listener] of Object.entries(listeners)) {
      addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal });
    }
  };
  element.addEventListener("pointerdown", press, { capture });
}
