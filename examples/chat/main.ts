// A chat with the agents on this machine, about the project in the current folder.
//   node main.ts [PORT]
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { create, detect, toResponse } from "anyagent";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { streamSSE } from "hono/streaming";
import { Conversation } from "./conversation.ts";

// Outside the project, where the agent works.
const folder = join(
  homedir(),
  ".anyagent-chat",
  createHash("sha256").update(process.cwd()).digest("hex").slice(0, 16),
);
mkdirSync(folder, { recursive: true, mode: 0o700 });
const tokenFile = join(folder, "token");
if (!existsSync(tokenFile))
  writeFileSync(tokenFile, randomBytes(24).toString("hex"), { mode: 0o600 });
const token = readFileSync(tokenFile, "utf8");

// Only agents that can ask first and carry on later.
const agents = (await detect()).filter(
  ({ adapter: { capabilities } }) => capabilities.approvals && capabilities.resume,
);
const conversations = new Map(
  agents.map((found) => [
    found.id,
    new Conversation(create(found), join(folder, `${found.id}.json`)),
  ]),
);

let host = "";
const app = new Hono<{ Variables: { conversation: Conversation } }>();

// Another site must not reach this server, frame it, or get here under a name of its own.
app.use(async (c, next) => {
  const origin = c.req.header("origin") ?? `http://${host}`;
  if (c.req.header("host") !== host || origin !== `http://${host}`) return c.text("Forbidden", 403);
  c.header("content-security-policy", "default-src 'self'; frame-ancestors 'none'");
  await next();
});
// Nor may another user of this machine.
app.use("/api/*", bearerAuth({ token }));
app.use("/api/agents/:id/:action", async (c, next) => {
  const conversation = conversations.get(c.req.param("id"));
  if (!conversation) return c.notFound();
  c.set("conversation", conversation);
  await next();
});

for (const [path, file, type] of [
  ["/", "index.html", "text/html"],
  ["/chat.js", "chat.js", "text/javascript"],
  ["/chat.css", "chat.css", "text/css"],
] as const) {
  const content = readFileSync(new URL(`public/${file}`, import.meta.url), "utf8");
  app.get(path, (c) => c.body(content, 200, { "content-type": `${type}; charset=utf-8` }));
}

app.get("/api/agents", (c) => c.json(agents.map(({ id, name }) => ({ id, name }))));
app.get("/api/agents/:id/messages", (c) => c.json(c.var.conversation.saved.messages));
app.post("/api/agents/:id/messages", async (c) => {
  const { text } = await c.req.json<{ text: string }>();
  if (c.var.conversation.isBusy) return c.text("The agent is still answering.", 409);
  return toResponse(c.var.conversation.say(text));
});
app.get("/api/agents/:id/questions", (c) =>
  streamSSE(c, async (stream) => {
    const { conversation } = c.var;
    conversation.onQuestions = () =>
      void stream.writeSSE({ data: JSON.stringify(conversation.questions) });
    conversation.onQuestions();
    await new Promise<void>((resolve) => stream.onAbort(resolve));
  }),
);
app.post("/api/agents/:id/answer", async (c) => {
  const { id, allow } = await c.req.json<{ id: string; allow: boolean }>();
  c.var.conversation.answer(id, allow === true);
  return c.body(null, 204);
});
app.post("/api/agents/:id/stop", (c) => {
  c.var.conversation.stop();
  return c.body(null, 204);
});

serve(
  { fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.argv[2] ?? 4317) },
  ({ port }) => {
    host = `127.0.0.1:${port}`;
    console.log(`Open http://${host}/#${token}`);
  },
);
