// A message over the page, which can be dismissed.
import { byId, watchAlways } from "./state.js";

// Shows the first of the candidates that has not been dismissed, and tells `onShow` which that is.
export function banner(id, prefix, names, candidates, onShow) {
  const box = byId(id);
  const dismissed = new WeakSet();
  const shown = () => candidates().find((each) => each && !dismissed.has(each));
  const show = () => {
    box.hidden = !shown();
    box.querySelector("span").textContent = shown() ? prefix + shown().message : "";
    onShow?.(shown());
  };
  watchAlways(names, show);
  box.querySelector(".dismiss").addEventListener("click", () => {
    dismissed.add(shown());
    show();
  });
}
