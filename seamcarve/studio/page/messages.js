// Progress, errors and notes.
import { watch } from "./state.js";

const COMPILING = "Compiling for this computer. It takes seconds, and is kept.";

const progress = document.getElementById("progress");
const bar = progress.querySelector("progress");

watch(["opening", "saving", "refreshing", "dragging"], ({ opening, saving, refreshing, dragging }) => {
  const work = opening ?? saving ?? refreshing;
  document.querySelector("main").ariaBusy = Boolean(work);
  progress.hidden = !work || Boolean(dragging);
  if (!work) return;
  progress.querySelector("span").textContent = work.compiling ? COMPILING : `${work.label}…`;
  if (work.fraction && !work.compiling) bar.value = work.fraction;
  else bar.removeAttribute("value");
});

function banner(id, prefix, fields) {
  const box = document.getElementById(id);
  const dismissed = new WeakSet();
  let shown = null;
  watch(fields, (state) => {
    shown = fields.map((field) => state[field]).find((each) => each && !dismissed.has(each));
    box.hidden = !shown;
    box.querySelector("span").textContent = shown ? prefix + shown.message : "";
  });
  box.querySelector("button").addEventListener("click", () => {
    dismissed.add(shown);
    box.hidden = true;
  });
}

banner("error", "Error: ", ["error", "failure"]);
banner("notice", "", ["notice"]);
