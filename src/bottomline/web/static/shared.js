// Requests, progress and errors, for both halves of the page.

export const byId = (id) => document.getElementById(id);

export function announce(text) {
  byId("status").textContent = text;
}

/** GET without a body; POST a form or JSON with one. Rejects with the server's own message. */
export async function call(path, body, signal) {
  const isJson = body !== undefined && !(body instanceof FormData);
  let reply;
  try {
    reply = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: isJson ? { "Content-Type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
      signal,
    });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server cannot be reached. Check that bottomline is still running.");
  }
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => null);
  throw new Error(problem?.error?.message ?? `The server answered with status ${reply.status}.`);
}

export function showError(error) {
  if (error.name === "AbortError") return;
  byId("error").textContent = error.message;
  byId("error").scrollIntoView({ block: "nearest" });
}

let running = 0;

/** Show progress while `work` runs, and its error if it fails. */
export async function working(text, work) {
  const show = (change) => {
    running += change;
    byId("busy").hidden = !running;
    byId("status").classList.toggle("working", running > 0);
  };
  byId("error").textContent = "";
  show(1);
  announce(text);
  try {
    await work();
  } catch (error) {
    announce("");
    showError(error);
  } finally {
    show(-1);
  }
}
