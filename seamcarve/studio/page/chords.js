// Keys as aria-keyshortcuts writes them, and the control that names one there.
export function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key === "+" ? "Plus" : key.toUpperCase();
  return ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${name}` : name;
}

export const shortcutOf = (event) =>
  [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) =>
    each.getAttribute("aria-keyshortcuts").split(" ").includes(chordOf(event)),
  );
