// The photos under review, their order and their focuses. Every change of focus is saved at once.
import { request } from "./server.js";
import { state, update } from "./state.js";

// A photo is { number, name, width, height, sizes, focus }, or { name, error } if it cannot be read.
// As work is done it gains `risk` and `failure`, each of them { focus, value }.
Object.assign(state, {
  photos: [], // In the order shown. The list is replaced whenever one of them changes.
  settled: 0, // How many hold their places, since the user may have seen them.
  handled: false, // Until the user touches the list, nothing settles.
  saved: null, // { focuses, command }, as the server last gave them.
  saving: 0,
  file: null, // Where they are saved.
  past: [], // This and `future` are of { photo, focus }.
});

export const latest = (photo, field) => (photo[field]?.focus === photo.focus ? photo[field]?.value : undefined);
export const failureOf = (photo) => photo.error ?? latest(photo, "failure");

// After those with a risk come those that are yet to be measured, and then those that failed.
const rank = (photo) => (failureOf(photo) ? -2 : (photo.risk?.value ?? -1));
const worstFirst = (a, b) => rank(b) - rank(a);

export const isSorted = ({ photos }) => photos.every((photo, at) => !at || worstFirst(photos[at - 1], photo) <= 0);

export function changed(settled = state.settled) {
  const { photos } = state;
  update({ photos: [...photos.slice(0, settled), ...photos.slice(settled).sort(worstFirst)], settled });
}

let turn = Promise.resolve();

// In turn, so that the last change is the one that is kept. The file has the last word, so a focus
// that could not be saved does not stay on show.
function sync(options) {
  update({ saving: state.saving + 1 });
  turn = turn.then(async () => {
    await request("focus", options).then(
      (saved) => update({ saved }),
      (error) => update({ error }),
    );
    if (state.saving === 1) for (const photo of state.photos) photo.focus = state.saved.focuses[photo.number] ?? null;
    changed();
    update({ saving: state.saving - 1 });
  });
}

// Returns the change that takes this one back.
function apply({ photo, focus }) {
  const back = { photo, focus: photo.focus };
  photo.focus = focus;
  update({ error: null });
  changed();
  sync({ method: "POST", body: JSON.stringify({ picture: photo.number, focus }) });
  return back;
}

export function setFocus(photo, focus) {
  if (focus !== photo.focus) update({ past: [...state.past, apply({ photo, focus })], future: [] });
}

// From "past" to "future" is Undo. Returns the photo that changed.
export function travel(from, to) {
  const back = apply(state[from].at(-1));
  update({ [from]: state[from].slice(0, -1), [to]: [...state[to], back] });
  return back.photo;
}

export async function load() {
  const [{ photos, risks, notes, file }, saved] = await Promise.all([request("album"), request("focus")]);
  photos.forEach((photo, number) => {
    const [focus, value] = risks[number] ?? [];
    Object.assign(photo, { number, focus: saved.focuses[number] ?? null, risk: risks[number] && { focus, value } });
  });
  update({ photos: photos.sort(worstFirst), saved, file, notice: notes.length ? { message: notes.join(" ") } : null });
}

addEventListener("focus", () => state.saved && sync()); // The file may have been edited meanwhile.
addEventListener("beforeunload", (event) => state.saving && event.preventDefault());
