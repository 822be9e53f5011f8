// One photo's row. Its pixels are on its canvases alone, and go when it does.
import { draw } from "./draw.js";
import { focusOn } from "./focus.js";
import { failureOf, latest, setFocus } from "./review-album.js";
import { byId, sizeText } from "./state.js";

export const RISKY = 0.5;

const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

function write(element, text, risk) {
  if (element.textContent !== text) element.textContent = element.title = text;
  element.classList.toggle("risky", risk > RISKY);
}

export class Row {
  // Once they have come, these are { focus }, and for the proof each shape's { risks, notes } too.
  draft;
  proof;

  constructor(photo) {
    const element = copyOf("row");
    const parts = ["bdi", ".risk", ".failure", ".notes", "button", ".strip", ".target"];
    const [name, badge, failure, notes, clear, strip, target] = parts.map((each) => element.querySelector(each));
    const sizes = [photo, ...(photo.sizes ?? []).map(([width, height]) => ({ width, height }))];
    strip.append(...sizes.slice(1).map(() => copyOf("shape")));
    const figures = [...strip.children];
    const aspects = sizes.map(({ width, height }) => width / height);
    figures.forEach((figure, at) => figure.style.setProperty("--aspect", aspects[at]));
    strip.style.setProperty("--aspects", aspects.reduce((sum, each) => sum + each));
    strip.style.setProperty("--figures", figures.length);

    write(name, photo.name);
    target.ariaLabel = `Focus of ${photo.name}`;
    clear.addEventListener("click", () => {
      setFocus(photo, null);
      this.takeKeyboard();
    });
    const showFocus = focusOn(target, (focus) => setFocus(photo, focus));
    const canvases = figures.map((figure) => figure.querySelector("canvas"));
    Object.assign(this, { photo, element, badge, failure, notes, clear, strip, target, sizes, figures, canvases, showFocus });
  }

  takeKeyboard = () => (this.strip.hidden ? this.element : this.target).focus({ preventScroll: true });

  has = (job) => this[job]?.focus === this.photo.focus;

  // A draft begins with the original, and never replaces the proof.
  take(job, focus, { pictures, data, risks, notes }) {
    const first = job === "draft" ? 0 : 1;
    let start = 0;
    pictures.forEach(({ width, height }, at) => {
      const pixels = data.subarray(start, (start += 4 * width * height));
      if (job === "proof" || !at || this.proof?.focus !== focus) draw(this.canvases[first + at], { width, height, data: pixels });
    });
    if (this.proof?.focus !== focus) this.proof = null;
    this[job] = { focus, risks, notes };
  }

  show() {
    const { photo, sizes, figures } = this;
    const [risk, failure, proof] = [latest(photo, "risk"), failureOf(photo), this.has("proof") ? this.proof : null];
    write(this.badge, risk === undefined ? "Risk …" : `Risk ${Math.round(100 * risk)}%`, risk);
    write(this.failure, failure?.replace(`${photo.name}: `, "") ?? "");
    this.badge.hidden = Boolean(failure);
    this.strip.hidden = Boolean(failure) && !this.draft;
    this.clear.hidden = !photo.focus;
    this.showFocus(photo.focus, photo);
    const notes = (proof?.notes ?? []).flatMap((each, at) => each.map((note) => `${sizeText(sizes[at + 1])}: ${note}.`));
    write(this.notes, notes.join(" "));
    figures.forEach((figure, at) => {
      write(figure.lastElementChild, at ? sizeText(sizes[at]) : `Original, ${sizeText(photo)}`, proof?.risks[at - 1]);
      this.canvases[at].dataset.shows = ["proof", "draft"].find(this.has) ?? "earlier";
    });
  }

  remove() {
    for (const canvas of this.canvases) draw(canvas); // A browser is slow to collect these.
    this.element.remove();
  }
}
