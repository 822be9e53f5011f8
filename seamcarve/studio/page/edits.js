// Changing the edit, and going back and forth through its history.
import { state, update, watch } from "./state.js";

export function commit(changes, more = {}) {
  const edit = { ...state.edit, ...changes };
  if (JSON.stringify(edit) === JSON.stringify(state.edit)) update(more);
  else update({ edit, past: [...state.past, state.edit], future: [], error: null, ...more });
}

// A new size is there to be looked at, so this leaves any view that would not show it.
export function resize(request, more = {}) {
  const showing = state.view === "seams" ? {} : { view: "after", tool: "resize" };
  commit({ request }, { ...showing, ...more });
}

function travel(id, from, to) {
  const button = document.getElementById(id);
  watch([from], () => (button.disabled = !state[from].length));
  button.addEventListener("click", () =>
    update({ edit: state[from].at(-1), [from]: state[from].slice(0, -1), [to]: [...state[to], state.edit] }),
  );
}

travel("undo", "past", "future");
travel("redo", "future", "past");
