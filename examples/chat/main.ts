// A chat with the agents on this machine, about the project in the current folder.
//   node main.ts [PORT]
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "@hono/node-server";
import { build } from "esbuild";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { api } from "./api.ts";
import { Chats } from "./chats.ts";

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

const pageFile = (name: string) => fileURLToPath(new URL(`page/${name}`, import.meta.url));
const { outputFiles } = await build({
  entryPoints: [pageFile("main.tsx"), pageFile("chat.css")],
  outdir: "/",
  bundle: true,
  format: "esm",
  write: false,
});

let host = "";
const app = new Hono();

// Another site must not reach this server, frame it, or get here under a name of its own.
app.use(async (c, next) => {
  const origin = c.req.header("origin") ?? `http://${host}`;
  if (c.req.header("host") !== host || origin !== `http://${host}`) return c.text("Forbidden", 403);
  c.header("content-security-policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
  await next();
});
// Nor may another user of this machine.
app.use("/api/*", bearerAuth({ token }));
app.route("/api", await api(new Chats(folder)));

app.get("/", (c) => c.html(readFileSync(pageFile("index.html"), "utf8")));
for (const { path, text } of outputFiles) {
  const type = path.endsWith(".css") ? "text/css" : "text/javascript";
  app.get(`/${basename(path)}`, (c) =>
    c.body(text, 200, { "content-type": `${type}; charset=utf-8` }),
  );
}

serve(
  { fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.argv[2] ?? 4317) },
  ({ port }) => {
    host = `127.0.0.1:${port}`;
    console.log(`Open http://${host}/#${token}`);
  },
);
