// Preloaded into Qwen Code, which retries a failed model request in silence. It only watches.
import { subscribe } from "node:diagnostics_channel";

/** @typedef {{ request: { path: string }, response: { statusCode: number }, chunk: Buffer }} Note */

const modelPath = /\/(chat\/completions|messages|responses)\b|:(stream)?generateContent/i;

/** @type {WeakMap<object, { status: number, body?: Buffer }>} */
const replies = new WeakMap();
let isFailing = false;

/** @param {string} event @param {(note: Note) => void} listener */
function on(event, listener) {
  subscribe(`undici:request:${event}`, (message) => {
    const note = /** @type {Note} */ (message);
    if (modelPath.test(note.request.path)) listener(note);
  });
}

/** @param {{ status?: number, body?: Buffer }} reply */
function reportFailure({ status, body }) {
  isFailing = true;
  process.stderr.write(
    `Model request failed: ${JSON.stringify({ status, body: `${body ?? ""}` })}\n`,
  );
}

on("headers", ({ request, response: { statusCode: status } }) => {
  replies.set(request, { status });
  if (!isFailing || status >= 400) return;
  isFailing = false;
  process.stderr.write("Model request succeeded.\n");
});

on("bodyChunkReceived", ({ request, chunk }) => {
  const reply = replies.get(request);
  if (reply && reply.status >= 400 && chunk.length < 2000) reply.body ??= Buffer.from(chunk);
});

on("trailers", ({ request }) => {
  const reply = replies.get(request);
  if (reply && (reply.status === 429 || reply.status >= 500)) reportFailure(reply);
});

on("error", ({ request }) => replies.has(request) || reportFailure({}));

// Only the innermost of its three processes has this. Its commands must not inherit the preload.
if (process.env.QWEN_CODE_NO_RELAUNCH) {
  const own = process.env.NODE_OPTIONS?.replace(/ ?--import=data:\S+$/, "");
  if (own) process.env.NODE_OPTIONS = own;
  else delete process.env.NODE_OPTIONS;
}
