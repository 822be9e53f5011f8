// Talking to the server. Addresses are relative, so each carries the token.
const failure = ({ error, nearest }) => Object.assign(new Error(error), { nearest });

async function send(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("the studio has stopped. Run seamcarve studio again.");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw failure(isJson ? await response.json() : { error: await response.text() });
}

// This and the next give the edit that leaves the picture as it is.
export async function namedPicture() {
  return (await send("picture")).json();
}

export async function upload(file, signal) {
  // To fetch, a file that cannot be read looks the same as a server that has stopped.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error(`${file.name}: cannot read it. Choose a picture's file.`);
  });
  const address = `picture?${new URLSearchParams({ name: file.name })}`;
  return (await send(address, { method: "POST", body: file, signal })).json();
}

// Resolves to the job's facts, with its bytes as `data`. Aborting cancels the work on the server.
export async function ask(job, edit, signal, onProgress) {
  const body = JSON.stringify({ ...edit, picture: edit.picture.number });
  const response = await send(job, { method: "POST", body, signal });
  if (job === "recipe") return response.json();
  const read = reader(response.body);
  for (;;) {
    const line = JSON.parse(await read.line());
    if (line.error) throw failure(line);
    if (line.facts) return { ...line.facts, data: await read.bytes(line.bytes) };
    onProgress?.({ fraction: line.progress, compiling: line.compiling });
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
