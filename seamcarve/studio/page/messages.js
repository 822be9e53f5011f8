// Progress, errors and notes.
import { resize } from "./history.js";
import { current, failure } from "./replies.js";
import { byId, sizeText, state, watchAlways } from "./state.js";

const COMPILING = "Compiling for this computer. It takes seconds, and is kept.";

export function showProgress(box, { label, fraction, compiling }) {
  const bar = box.querySelector("progress");
  box.querySelector("span").textContent = compiling ? COMPILING : `${label}…`;
  if (fraction && !compiling) bar.value = fraction;
  else bar.removeAttribute("value");
}

watchAlways(["opening", "refreshing", "dragged"], ({ opening, refreshing, dragged }) => {
  const work = opening ?? refreshing;
  document.querySelector("main").ariaBusy = Boolean(work);
  byId("progress").hidden = !work || (Boolean(dragged) && !work.compiling);
  if (work) showProgress(byId("progress"), work);
});

// Shows the first of the candidates that has not been dismissed. Returns a way to ask which that is.
function banner(id, prefix, names, candidates) {
  const box = byId(id);
  const dismissed = new WeakSet();
  const shown = () => candidates().find((each) => each && !dismissed.has(each));
  const show = () => {
    box.hidden = !shown();
    box.querySelector("span").textContent = shown() ? prefix + shown().message : "";
  };
  watchAlways(names, show);
  box.querySelector(".dismiss").addEventListener("click", () => {
    dismissed.add(shown());
    show();
  });
  return shown;
}

const ERRORS = ["typo", "error", "edit", "replies", "view", "dragged"];
const shownError = banner("error", "Error: ", ERRORS, () =>
  state.edit ? [state.typo, state.error, failure(), current(state.view)?.error] : [state.error],
);
banner("notice", "", ["notice"], () => [state.notice]);

watchAlways(ERRORS, ({ edit, dragged }) => {
  const nearest = shownError()?.nearest ?? {};
  byId("nearest").hidden = !Object.keys(nearest).length || Boolean(dragged) || shownError() !== failure();
  if (!byId("nearest").hidden) byId("nearest").textContent = `Use ${sizeText({ ...edit, ...nearest })}`;
});
byId("nearest").addEventListener("click", () => resize(failure().nearest, null));
