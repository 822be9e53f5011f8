// All that the page knows, and who wants to hear when it changes.
export const state = {
  picture: null, // As the server describes it.
  edit: null, // { request, method, energy, strokes }: what undo steps through.
  past: [],
  future: [],
  size: null, // What the request comes to, or where a drag has got to.
  dragging: null, // "width" or "height"
  view: "after",
  tool: "resize",
  brush: 40, // Across, in screen pixels.
  zoom: null, // Screen pixels to one of the picture's, or null to fit.
  replies: {}, // By job: the last good one.
  failure: null, // Of a job for the edit as it stands.
  refreshing: null, // Each of these three is { label, fraction, compiling } while it lasts.
  opening: { label: "Opening" },
  saving: null,
  error: null,
  notice: null,
};

const watchers = [];

// Call `listener` now, and again whenever one of the named fields is replaced.
export function watch(names, listener) {
  watchers.push({ names, listener });
  listener(state);
}

export function update(changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== state[name]);
  Object.assign(state, changes);
  for (const { names, listener } of watchers) {
    if (names.some((name) => changed.includes(name))) listener(state);
  }
}

export const sameSize = (a, b) => a.width === b.width && a.height === b.height;
export const otherSide = (side) => (side === "width" ? "height" : "width");
export const sizeText = ({ width, height }) => `${width} × ${height}`;
