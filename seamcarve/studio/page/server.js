// Talking to the server. Addresses are relative, so each carries the token.
import { state } from "./state.js";

async function send(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("the studio has stopped. Run seamcarve studio again.");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

export async function newestPicture() {
  return (await send("picture")).json();
}

export async function upload(file, signal) {
  const address = `picture?${new URLSearchParams({ name: file.name })}`;
  return (await send(address, { method: "POST", body: file, signal })).json();
}

// The edit as it stands, in the form that every job takes.
export function question(request = state.edit.request) {
  const { method, energy, strokes } = state.edit;
  return { picture: state.picture.number, ...request, method, energy, strokes };
}

// Resolves to the job's facts, with its bytes as `data`. Aborting cancels the work on the server.
export async function ask(job, body, signal, onProgress) {
  const response = await send(job, { method: "POST", body: JSON.stringify(body), signal });
  if (job === "recipe") return response.json();
  const read = reader(response.body);
  for (;;) {
    const line = JSON.parse(await read.line());
    if (line.error) throw new Error(line.error);
    if (line.facts) return { ...line.facts, data: await read.bytes(line.bytes) };
    onProgress({ fraction: line.progress, compiling: line.compiling });
  }
}

function reader(stream) {
  const chunks = stream.getReader();
  let held = new Uint8Array();

  async function take(lengthOf) {
    if (!held.length) held = (await chunks.read().catch(() => ({}))).value;
    if (!held) throw new Error("the studio broke off. Its terminal may say why.");
    const part = held.subarray(0, lengthOf(held));
    held = held.subarray(part.length);
    return part;
  }

  return {
    async line() {
      let text = "";
      while (!text.endsWith("\n")) {
        text += new TextDecoder().decode(await take((bytes) => bytes.indexOf(10) + 1 || bytes.length));
      }
      return text;
    },
    async bytes(count) {
      const all = new Uint8ClampedArray(count);
      for (let at = 0, part; at < count; at += part.length) {
        part = await take(() => count - at);
        all.set(part, at);
      }
      return all;
    },
  };
}
