// All that the page knows, and who wants to hear when it changes.
export const state = {
  // The one account of the work, which is never changed in place. Controls show it, the history
  // holds earlier ones, and each request carries it. The server's `describe` gives its fields.
  edit: null,
  past: [],
  future: [],
  typo: null, // { side, message } while a field holds something that is no size.
  gesture: null, // { cancel } while a pointer or an arrow key is held.
  dragged: null, // { width, height } that an edge has been moved to, and not yet let go at.
  view: "after",
  tool: "resize",
  brush: 40, // Across, in screen pixels.
  zoom: null, // Screen pixels to one of the picture's, or null to fit.
  replies: {}, // By job, the last one: { key, value } or { key, error }.
  result: null, // The last draft or result of this picture, whatever edit it was for.
  refreshing: null, // This and the next are { label, fraction, compiling } while they last.
  opening: { label: "Opening" },
  error: null,
  notice: null,
};

const watchers = [];

// Call `listener` whenever one of the named fields is replaced.
export const watchAlways = (names, listener) => watchers.push({ names, listener });

// The same for the edit and the named fields, once there is a picture.
export const watch = (names, listener) => watchAlways(["edit", ...names], () => state.edit && listener(state));

export function update(changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== state[name]);
  Object.assign(state, changes);
  for (const { names, listener } of watchers) {
    if (names.some((name) => changed.includes(name))) listener(state);
  }
}

// The edit as it would be if the drag ended now.
export const wanted = () => (state.dragged ? { ...state.edit, ...state.dragged } : state.edit);

// The size with one side changed. If a shape is chosen, the other side follows.
export function withSide(side, length) {
  const size = { ...sizeOf(state.edit), [side]: length };
  if (!state.edit.aspect) return size;
  const [wide, high] = state.edit.aspect.split(":");
  const part = side === "width" ? wide : high;
  const [width, height] = [wide, high].map((each) => Math.max(1, Math.round((length * each) / part)));
  return { width, height };
}

export const isBrush = (tool) => !["resize", "focus"].includes(tool);

export const COMPILING = "Compiling for this computer. It takes seconds, and is kept.";
export const SIDES = ["width", "height"];
export const sizeOf = ({ width, height }) => ({ width, height });
export const sameSize = (a, b) => a.width === b.width && a.height === b.height;
export const sizeText = ({ width, height }) => `${width} × ${height}`;
export const byId = (id) => document.getElementById(id);
