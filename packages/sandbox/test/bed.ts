import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { processAdapter } from "@anyagent/adapter-process";
import { create } from "@anyagent/core";
import "@anyagent/sandbox";
import { onTestFinished, vi } from "vitest";
import { quoted } from "../src/paths.js";

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 25 });

/** A shell as the agent, with a project inside its home, as people have them. */
export function shellBed(footprint) {
  const root = realpathSync(mkdtempSync("/var/tmp/anyagent-sandbox-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "home");
  const cwd = join(home, "code", "it's a prôject");
  mkdirSync(cwd, { recursive: true });
  // What the sandbox moves aside goes there.
  vi.stubEnv("XDG_STATE_HOME", join(home, ".local", "state"));
  onTestFinished(() => vi.unstubAllEnvs());
  const env = { HOME: home, PATH: process.env.PATH };
  const at = (path) => (path.startsWith("~") ? join(home, path.slice(1)) : join(cwd, path));
  const add = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
  };
  const adapter = { ...processAdapter({ command: "/bin/sh" }), footprint };
  const agent = create(adapter, { cwd, env, inheritEnv: false, sandbox: true });
  add({ "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  const git = (...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  return {
    git,
    /** Makes the project a repository with one commit of these files. */
    commit(files) {
      add(files);
      git("init", "-qb", "main");
      git("add", "-A");
      git("commit", "-qm", "Work");
    },
    /** Starts a script, and gives its run once it has come to `pause`. It goes on after `resume()`. */
    async paused(script, options) {
      const pause = `pause() { touch ${quoted(at("paused"))}; until [ -e ${quoted(at("resumed"))} ]; do sleep 0.02; done; }`;
      const run = agent.run(`${pause}\n${script}\ntrue`, options);
      const ended = run.then(
        () => true,
        () => true,
      );
      await Promise.race([until(() => existsSync(at("paused"))), ended]);
      return { run, resume: () => add({ resumed: "" }) };
    },
    ...{ root, home, cwd, env, at, add, agent },
    read: (path) => (existsSync(at(path)) ? readFileSync(at(path), "utf8") : undefined),
    /** What a script prints, whether or not its commands fail. */
    sh: async (script, options) => (await agent.run(`${script}\ntrue`, options)).text.trim(),
  };
}

export const warningsOf = ({ events }) =>
  events.filter(({ type }) => type === "warning").map(({ message }) => message);

/** Where a warning says that each thing was moved to, by its path. */
export const movedIn = (warnings) =>
  Object.fromEntries(
    warnings.flatMap((message) => {
      const [, from, to] = /^The sandbox moved (".*") to (".*"), since/.exec(message) ?? [];
      return from ? [[JSON.parse(from), JSON.parse(to)]] : [];
    }),
  );

/** A server on loopback, for the length of the test. It gives its address. */
export async function serve(answer) {
  const server = createServer(async (request, response) =>
    response.end(await answer(request, response)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `localhost:${server.address().port}`;
}

export const built = (name) =>
  fileURLToPath(new URL(`../../${name}/dist/index.js`, import.meta.url));

/** The arguments for a program of its own that runs a shell in the sandbox. */
export const hostProgram = ({ cwd }, script, imports = ["sandbox"]) => [
  "--input-type=module",
  "-e",
  `${imports.map((name) => `await import(${JSON.stringify(built(name))});`)}
   const { create } = await import(${JSON.stringify(built("core"))});
   const { processAdapter } = await import(${JSON.stringify(built("adapter-process"))});
   await create(processAdapter({ command: "/bin/sh" }))
     .run(${JSON.stringify(script)}, ${JSON.stringify({ cwd, sandbox: true })})
     .catch((error) => console.log(error.code, error.message));`,
];
