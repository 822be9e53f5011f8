// Talking to the server. Addresses are relative, so each carries the token.
const RETRY_MS = [100, 500, 1500];

const failure = ({ error, nearest }) => Object.assign(new Error(error), { nearest });

function lost() {
  throw Object.assign(new Error("the studio does not answer. If it has stopped, run seamcarve studio again."), { lost: true });
}

// Any request may be sent twice, so one that is lost on the way is tried again.
export async function request(address, options, read = (response) => response.json().catch(lost)) {
  for (let tries = 0; ; tries++) {
    try {
      return await read(await send(address, options));
    } catch (error) {
      if (!error.lost || options?.signal?.aborted || tries === RETRY_MS.length) throw error;
      await new Promise((wake) => setTimeout(wake, RETRY_MS[tries]));
    }
  }
}

async function send(address, options) {
  const response = await fetch(address, options).catch(lost);
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw failure(isJson ? await response.json() : { error: await response.text() });
}

// This and the next give the edit that leaves the picture as it is.
export const namedPicture = () => request("picture");

export async function upload(file, signal) {
  // To fetch, a file that cannot be read looks the same as a server that has stopped.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error(`${file.name}: cannot read it. Choose a picture's file.`);
  });
  const address = `picture?${new URLSearchParams({ name: file.name })}`;
  return request(address, { method: "POST", body: file, signal });
}

// Resolves to the job's facts, with its bytes as `data`. Aborting cancels the work on the server.
export function ask(job, edit, signal, onProgress) {
  const options = { method: "POST", body: JSON.stringify({ ...edit, picture: edit.picture.number }), signal };
  return job === "recipe" ? request(job, options) : request(job, options, ({ body }) => outcome(reader(body), onProgress));
}

async function outcome(read, onProgress) {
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
    if (!held) lost();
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
