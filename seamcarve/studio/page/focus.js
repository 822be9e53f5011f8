// Setting a focus on a picture: by a click, a dragged box or the keyboard. All lengths are percent.
import { beginGesture, onDrag } from "./gestures.js";
import { state } from "./state.js";

const SLIP = 5; // Screen pixels that a click may move by.
const STEP = 2;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (value, most = 100) => Math.max(0, Math.min(value, most));

// As --focus takes it, where a box cannot be of no width or height.
function textOf([x, y, width, height]) {
  const lengths = width || height ? [x, y, Math.max(width, 0.1), Math.max(height, 0.1)] : [x, y];
  return lengths.map((length) => `${Number(length.toFixed(1))}%`).join();
}

// A focus from a file may be in the pixels of `size`.
function placeOf(focus, size) {
  const percent = (text, at) => (text.includes("%") ? parseFloat(text) : (100 * text) / size[at % 2 ? "height" : "width"]);
  return [...focus.split(",").map(percent), 0, 0].slice(0, 4);
}

// `target` covers the picture, and `choose` is told each new focus. Returns a function that shows one.
export function focusOn(target, choose) {
  const mark = target.firstElementChild;
  let [shown, placing] = [null, null];

  function draw() {
    const place = placing ?? shown;
    mark.hidden = !place;
    if (!place) return;
    ["left", "top", "width", "height"].forEach((name, at) => (mark.style[name] = `${place[at]}%`));
    mark.classList.toggle("point", !place[2] && !place[3]);
    mark.classList.toggle("placing", Boolean(placing));
  }

  function moveTo(place) {
    placing = place;
    draw();
  }

  const cancel = () => moveTo(null);
  function end() {
    const focus = textOf(placing);
    cancel();
    choose(focus);
  }

  function pointOf({ clientX, clientY }) {
    const { x, y, width, height } = target.getBoundingClientRect();
    return [(clientX - x) / width, (clientY - y) / height].map((share) => within(100 * share));
  }

  onDrag(target, (down) => {
    const [x, y] = pointOf(down);
    moveTo([x, y, 0, 0]);
    const move = (event) => {
      const [toX, toY] = pointOf(event);
      const dragged = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLIP;
      moveTo(dragged ? [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)] : [x, y, 0, 0]);
    };
    return { move, end, cancel };
  });

  function nudge([across, down], resizing) {
    const [x, y, width, height] = placing;
    const along = (start, length, steps) => {
      const grown = within(length + (resizing ? 2 * STEP * steps : 0));
      return [within(start + (resizing ? (length - grown) / 2 : STEP * steps), 100 - grown), grown];
    };
    const [[left, wide], [top, high]] = [along(x, width, across), along(y, height, down)];
    moveTo([left, top, wide, high]);
  }

  // Arrows move nothing until Enter, since they also scroll.
  let keyed = null;
  target.ariaDescription = "Enter begins. The arrows move it, and with Shift they size a box. Enter sets it, and Escape does not.";
  target.addEventListener("keydown", (event) => {
    const active = keyed?.signal.aborted === false;
    if (active && event.key in ARROWS) nudge(ARROWS[event.key], event.shiftKey);
    else if (event.key !== "Enter" || event.repeat) return;
    else if (active) keyed.finish();
    else if (!state.gesture) {
      keyed = beginGesture({ end, cancel });
      target.addEventListener("blur", state.gesture.cancel, { signal: keyed.signal });
      addEventListener("pointerdown", state.gesture.cancel, { signal: keyed.signal, capture: true });
      moveTo(shown ?? [50, 50, 0, 0]);
    }
    event.preventDefault();
  });

  return (focus, size) => {
    shown = focus && placeOf(focus, size);
    draw();
  };
}
