// Progress, errors and notes.
import { banner } from "./banner.js";
import { resize } from "./history.js";
import { current, failure } from "./replies.js";
import { byId, COMPILING, sizeText, state, watchAlways } from "./state.js";

const CHANGED = { message: "The file has changed on disk. Download and the command use the picture as it was. Open it again for the new one." };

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

// Beside the error that calls for it or, if that is dismissed or behind another, under the size.
function offerNearest(shown) {
  const error = state.edit && !state.dragged && failure();
  const offered = Object.keys(error?.nearest ?? {}).length > 0;
  for (const button of document.querySelectorAll(".nearest")) {
    button.hidden = !offered || (button.id === "nearest") !== (shown === error);
    if (offered) button.textContent = `Use ${sizeText({ ...state.edit, ...error.nearest })}`;
  }
}
for (const button of document.querySelectorAll(".nearest")) button.addEventListener("click", () => resize(failure().nearest, null));

const errors = () => (state.edit ? [state.typo, state.error, failure(), current(state.view)?.error] : [state.error]);
banner("error", "Error: ", ["typo", "error", "edit", "replies", "view", "dragged"], errors, offerNearest);
banner("notice", "", ["notice", "replies"], () => [state.notice, state.replies.recipe?.value?.changed && CHANGED]);
