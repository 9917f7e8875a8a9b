// A synthetic ACP agent. Its argument is JSON: replies by method, and what to send during a turn.
// Each message that it receives is added to received.jsonl in its working folder.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { replies = {}, before = {}, exitAfter, silentOn } = JSON.parse(process.argv[2]);
const defaults = {
  initialize: { result: { protocolVersion: 1 } },
  "session/new": { result: { sessionId: "s1" } },
  "session/prompt": { result: { stopReason: "end_turn" } },
};
const unknown = { error: { code: -32601, message: "Method not found" } };
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const counts = {};
let onAnswer;

async function serve({ id, method }) {
  counts[method] = (counts[method] ?? 0) + 1;
  for (const message of before[method] ?? []) {
    send(message);
    if (message.method && "id" in message) await new Promise((resolve) => (onAnswer = resolve));
  }
  if (method === silentOn) return;
  const reply = replies[method] ?? defaults[method] ?? unknown;
  send({ id, ...(Array.isArray(reply) ? reply[counts[method] - 1] : reply) });
  if (method === exitAfter) process.stdout.write("", () => process.exit());
}

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync("received.jsonl", `${line}\n`);
  const message = JSON.parse(line);
  if (!message.method) onAnswer();
  else if ("id" in message) void serve(message);
}
