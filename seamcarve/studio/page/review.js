// The review's page: what is around the list, and its keys.
import { banner } from "./banner.js";
import { shortcutOf } from "./chords.js";
import { failureOf, isSorted, latest, load, setFocus, travel } from "./review-album.js";
import { focused, goTo, sort, step } from "./review-list.js";
import { RISKY } from "./review-row.js";
import "./review-work.js";
import { byId, COMPILING, state, update, watchAlways } from "./state.js";

const HELP = "Click what matters in an original, or drag a box around it. Keys: ↑ ↓ choose a photo, Enter places its focus, Delete clears it.";
const PLACING = "The arrows move the focus, and with Shift they size a box. Enter sets it. Escape takes it back.";
const KEYS = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  PageDown: () => step(state.seen.length - 1 || 1),
  PageUp: () => step(1 - state.seen.length || -1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  Delete: () => focused() && setFocus(focused(), null),
  Backspace: () => KEYS.Delete(),
};

const [command, copy] = ["command", "copy"].map(byId);

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || !state.photos.length) return;
  const act = event.target !== command && KEYS[event.key];
  const control = shortcutOf(event);
  if (act || control) event.preventDefault();
  if (state.gesture) {
    if (event.key === "Escape") state.gesture.cancel();
  } else if (act) act();
  else control?.click();
});

for (const [id, from, to] of [["undo", "past", "future"], ["redo", "future", "past"]]) {
  byId(id).addEventListener("click", () => {
    const photo = travel(from, to);
    goTo(state.photos.indexOf(photo));
  });
  watchAlways([from], () => (byId(id).disabled = !state[from].length));
}

byId("sort").addEventListener("click", sort);

watchAlways(["photos"], ({ photos }) => {
  const count = (test) => photos.filter(test).length;
  const facts = {
    "at risk": count((photo) => latest(photo, "risk") > RISKY),
    "with a focus": count((photo) => photo.focus),
    failed: count(failureOf),
    "still to measure": count((photo) => !failureOf(photo) && latest(photo, "risk") === undefined),
  };
  byId("name").textContent = `${photos.length} ${photos.length === 1 ? "photo" : "photos"}`;
  byId("facts").textContent = Object.entries(facts).flatMap(([words, number]) => (number ? `${number} ${words}` : [])).join(" · ");
  byId("sort").disabled = isSorted(state);
});

watchAlways(["photos", "gesture", "compiling"], ({ gesture, compiling }) => {
  byId("help").textContent = compiling ? COMPILING : gesture && document.querySelector(".target:focus-visible") ? PLACING : HELP;
});

watchAlways(["saved", "saving", "working"], ({ saved, saving, working, file }) => {
  document.querySelector("main").ariaBusy = Boolean(saving || working);
  copy.disabled = Boolean(saving);
  if (command.textContent === saved.command) return;
  command.textContent = saved.command;
  copy.textContent = "Copy";
  byId("kept").textContent = `This writes every shape beside its photo, unless you add -o FOLDER. Each focus is saved at once, in ${file}`;
});

copy.addEventListener("click", () =>
  navigator.clipboard.writeText(command.textContent).then(
    () => (copy.textContent = "Copied"),
    () => getSelection().selectAllChildren(command),
  ),
);

banner("error", "Error: ", ["error"], () => [state.error]);
banner("notice", "", ["notice"], () => [state.notice]);
load().catch((error) => update({ error }));
