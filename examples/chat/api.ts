import { detect, limits } from "anyagent";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { Chat } from "./chat.ts";
import type { Chats } from "./chats.ts";
import type { Update } from "./entries.ts";

const Start = z.object({ agent: z.string(), sessionId: z.string().optional() });
const Message = z.object({
  text: z.string().regex(/\S/),
  images: z.array(z.string().startsWith("data:image/")),
});
const Answer = z.object({ id: z.string(), answer: z.array(z.string()) });

export async function api(chats: Chats) {
  // Only agents that can ask first and carry on later.
  const agents = (await detect()).filter(
    ({ adapter: { capabilities } }) => capabilities.approvals && capabilities.resume,
  );
  const app = new Hono<{ Variables: { chat: Chat } }>();
  app.onError((error, c) =>
    c.text(error instanceof z.ZodError ? z.prettifyError(error) : error.message, 400),
  );
  app.use(
    bodyLimit({
      maxSize: limits.attachmentBytes,
      onError: (c) => c.text("The message is too large.", 413),
    }),
  );
  app.use("/chats/:id/:action", async (c, next) => {
    const chat = chats.get(c.req.param("id"));
    if (!chat) return c.text("There is no such chat.", 404);
    c.set("chat", chat);
    await next();
  });

  app.get("/agents", (c) => c.json(agents.map(({ id, name }) => ({ id, name }))));
  app.get("/agents/:id/sessions", async (c) => c.json(await chats.listOthers(c.req.param("id"))));
  app.get("/chats", (c) => c.json(chats.list()));
  app.post("/chats", async (c) => {
    const { agent, sessionId } = Start.parse(await c.req.json());
    return c.json(await chats.start(agent, sessionId));
  });
  app.post("/chats/:id/messages", async (c) => {
    c.var.chat.send(Message.parse(await c.req.json()));
    return c.json(null);
  });
  app.post("/chats/:id/answer", async (c) => {
    const { id, answer } = Answer.parse(await c.req.json());
    c.var.chat.answer(id, answer);
    return c.json(null);
  });
  app.post("/chats/:id/stop", (c) => {
    c.var.chat.stop();
    return c.json(null);
  });

  // Every page gets the entries that it lacks, and the status, whenever either changes.
  app.get("/chats/:id/updates", (c) =>
    streamSSE(c, async (stream) => {
      const { chat } = c.var;
      let sent = Number(c.req.query("after"));
      while (!stream.aborted) {
        const changed = new Promise((resolve) => chat.once("change", resolve));
        const update: Update = { ...chat.status, entries: chat.log.entries.slice(sent) };
        sent = chat.log.entries.length;
        await stream.writeSSE({ data: JSON.stringify(update) });
        // The pause gathers a burst of events into one update.
        await Promise.all([changed, stream.sleep(50)]);
      }
    }),
  );
  return app;
}
