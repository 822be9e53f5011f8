// The list, of which only the rows in sight and a few beside them exist.
import { changed } from "./review-album.js";
import { Row } from "./review-row.js";
import { byId, state, update, watchAlways } from "./state.js";

const SPARE = 2; // On each side.

const [scroller, list] = ["scroller", "rows"].map(byId);
const rows = new Map(); // By photo.

Object.assign(state, {
  seen: [], // This and `spare` are of rows.
  spare: [],
  pointed: null, // The photo that is likeliest to be given a focus next.
});

const rowHeight = () => list.getBoundingClientRect().height / state.photos.length;
const rowOf = (element) => [...rows.values()].find((row) => row.element.contains(element));

function layOut() {
  const { photos } = state;
  if (!photos.length) return;
  list.style.setProperty("--count", photos.length);
  const first = Math.floor(scroller.scrollTop / rowHeight());
  const end = Math.min(Math.ceil((scroller.scrollTop + scroller.clientHeight) / rowHeight()), photos.length);
  const start = Math.max(first - SPARE, 0);
  const near = photos.slice(start, end + SPARE);
  for (const [photo, row] of rows) {
    if (near.includes(photo)) continue;
    if (row.element.contains(document.activeElement)) state.gesture?.cancel();
    rows.delete(photo);
    row.remove();
  }
  near.forEach((photo, at) => {
    const row = rows.get(photo) ?? rows.set(photo, new Row(photo)).get(photo);
    // In order, for Tab. One that is moved loses the keyboard, so none is moved for nothing.
    if (list.children[at] !== row.element) list.insertBefore(row.element, list.children[at] ?? null);
    row.element.style.setProperty("--at", start + at);
    Object.assign(row.element, { ariaPosInSet: start + at + 1, ariaSetSize: photos.length });
    row.show();
  });
  const rowsOf = (from, to) => photos.slice(from, to).map((photo) => rows.get(photo));
  const settled = state.handled ? Math.max(state.settled, end) : 0;
  update({ seen: rowsOf(first, end), spare: [...rowsOf(end, end + SPARE), ...rowsOf(start, first)], settled });
}

// Bring the photo at this place into sight, and give it the keyboard.
export function goTo(place) {
  const at = Math.max(0, Math.min(place, state.photos.length - 1));
  const top = at * rowHeight();
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + rowHeight() - scroller.clientHeight));
  layOut();
  rows.get(state.photos[at]).takeKeyboard();
}

export const focused = () => rowOf(document.activeElement)?.photo;

// With the keyboard on no row, the first step is onto the top one.
export const step = (by) => goTo(state.photos.indexOf(focused() ?? state.seen[0].photo) + (focused() ? by : 0));

export function sort() {
  scroller.scrollTop = 0;
  changed(0);
}

for (const type of ["pointermove", "pointerdown", "focusin", "scroll"]) {
  scroller.addEventListener(type, ({ target }) => update({ handled: true, pointed: rowOf(target)?.photo ?? state.pointed }));
}
scroller.addEventListener("scroll", layOut);
new ResizeObserver(layOut).observe(scroller);
watchAlways(["photos", "handled"], layOut);
