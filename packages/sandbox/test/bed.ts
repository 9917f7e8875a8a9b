import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { create } from "@anyagent/core";
import "@anyagent/sandbox";
import { onTestFinished } from "vitest";

/** A shell as the agent, with a project inside its home, as people have them. */
export function shellBed(footprint) {
  const root = realpathSync(mkdtempSync("/var/tmp/anyagent-sandbox-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "home");
  const cwd = join(home, "code", "it's a prôject");
  mkdirSync(cwd, { recursive: true });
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
  return {
    ...{ root, home, cwd, env, at, add, agent },
    read: (path) => (existsSync(at(path)) ? readFileSync(at(path), "utf8") : undefined),
    git: (...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }),
    /** What a script prints, whether or not its commands fail. */
    sh: async (script, options) => (await agent.run(`${script}\ntrue`, options)).text.trim(),
  };
}

export const warningsOf = ({ events }) =>
  events.filter(({ type }) => type === "warning").map(({ message }) => message);
