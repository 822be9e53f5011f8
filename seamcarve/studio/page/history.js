// The only ways that the edit changes: a new one, undo, redo, and a reload of this tab.
import { byId, sizeOf, state, update, watch } from "./state.js";

const STORED_STEPS = 100;
const STORAGE_KEY = location.pathname; // Another studio on this port has another token.

// Whatever was said or begun about the old edit ends with it.
function go(edit, past, future, more = {}) {
  state.gesture?.cancel();
  const afresh = edit.picture !== state.edit?.picture && { view: "after", tool: "resize", zoom: null, replies: {}, result: null };
  update({ edit, past, future, typo: null, error: null, notice: null, ...afresh, ...more });
}

export function commit(changes, more = {}) {
  const { edit, past, future } = state;
  if (!edit) go(changes, [], [], more);
  else if (Object.keys(changes).every((name) => changes[name] === edit[name])) go(edit, past, future, more);
  else go({ ...edit, ...changes }, [...past, edit], [], more);
}

// A new size is there to be looked at, so this leaves any view that would not show it.
export function resize(size, aspect = state.edit.aspect) {
  const showing = state.view === "seams" ? {} : { view: "after", tool: "resize" };
  commit({ ...sizeOf({ ...state.edit, ...size }), aspect }, { ...showing, dragged: null });
}

byId("undo").addEventListener("click", () => {
  const { edit, past, future } = state;
  go(past.at(-1), past.slice(0, -1), [edit, ...future]);
});
byId("redo").addEventListener("click", () => {
  const { edit, past, future } = state;
  go(future[0], [...past, edit], future.slice(1));
});

watch([], ({ past, future }) => {
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
});

// Edits share their pictures and their paint, so each of those is stored once.
watch([], ({ edit, past, future }) => {
  const before = past.slice(-STORED_STEPS);
  const shared = new Map();
  const numberOf = (each) => shared.get(each) ?? shared.set(each, shared.size).get(each);
  const edits = [...before, edit, ...future.slice(0, STORED_STEPS)].map((each) => ({
    ...each,
    picture: numberOf(each.picture),
    paint: each.paint.map(numberOf),
  }));
  sessionStorage.removeItem(STORAGE_KEY);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ edits, at: before.length, shared: [...shared.keys()] }));
  } catch {
    // It is too much to store. The question before leaving still guards it.
  }
});

// Whether this tab had work before it was reloaded.
export function restore() {
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  if (!stored) return false;
  const { at, shared } = stored;
  const edits = stored.edits.map((each) => ({
    ...each,
    picture: shared[each.picture],
    paint: each.paint.map((number) => shared[number]),
  }));
  go(edits[at], edits.slice(0, at), edits.slice(at + 1), { opening: null });
  return true;
}

// Closing the tab ends its storage, and a page cannot tell that from a reload.
addEventListener("beforeunload", (event) => {
  if ([...state.past, state.edit].some((edit) => edit?.paint.length)) event.preventDefault();
});
