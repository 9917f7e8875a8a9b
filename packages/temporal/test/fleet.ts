import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client, Connection } from "@temporalio/client";
import { afterAll, beforeAll, vi } from "vitest";

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

export const git = (cwd, args, input?) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
    cwd,
    input,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real Temporal server for one test file, with workers and synthetic repositories on demand. */
export function useFleet() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "fleet-")));
  const children = [];
  const folder = () => mkdtempSync(join(root, "folder-"));

  function start(command, args, env) {
    const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    children.push(child);
    const started = { child, output: "" };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        started.output += chunk;
      });
    }
    return started;
  }

  const fleet = {
    address: "",
    client: undefined,
    folder,

    repository() {
      const repo = folder();
      writeFileSync(join(repo, "README.md"), "main\n");
      git(repo, ["init", "-q", "-b", "main"]);
      git(repo, ["add", "."]);
      git(repo, ["commit", "-qm", "First"]);
      return repo;
    },

    /** A new clone of `repo` with the patch applied. */
    applied(repo, { commit, patch }) {
      const cwd = folder();
      git(cwd, ["clone", "-q", repo, "."]);
      git(cwd, ["checkout", "-q", commit]);
      git(cwd, ["apply"], patch);
      return cwd;
    },

    /** A worker in a process of its own, which runs the built package. */
    async worker(options, env = {}) {
      const workDir = join(folder(), "clones");
      mkdirSync(workDir);
      const program = fileURLToPath(new URL("worker.mjs", import.meta.url));
      const settings = JSON.stringify({ address: fleet.address, workDir, ...options });
      const base = { PATH: process.env.PATH, HOME: folder(), TMPDIR: folder() };
      const started = start(process.execPath, [program, settings], { ...base, ...env });
      await eventually(() => {
        if (!started.output.includes("serving")) throw new Error(`No worker: ${started.output}`);
      });
      return Object.assign(started, { workDir });
    },

    /** The history of every run whose id starts with `id`: a batch's own and its records'. */
    async histories(id, atLeast) {
      const runs = await eventually(async () => {
        const found = await collect(
          fleet.client.workflow.list({ query: `WorkflowId STARTS_WITH "${id}"` }),
        );
        if (found.length < atLeast) throw new Error(`Only ${found.length} runs are listed.`);
        return found;
      });
      return Promise.all(
        runs.map(async ({ workflowId, runId }) => {
          const history = await fleet.client.workflow.getHandle(workflowId, runId).fetchHistory();
          return textOf(history);
        }),
      );
    },
  };

  beforeAll(async () => {
    const port = await freePort();
    const args = ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", `${port}`];
    const server = start("temporal", args, { PATH: process.env.PATH, HOME: folder() });
    await once(server.child, "spawn").catch(() => {
      throw new Error('"temporal" is not on PATH. docs/fleet.md says how to install it.');
    });
    fleet.address = `127.0.0.1:${port}`;
    const connection = await eventually(() => Connection.connect({ address: fleet.address }));
    await eventually(() => connection.workflowService.describeNamespace({ namespace: "default" }));
    fleet.client = new Client({ connection });
  });

  afterAll(async () => {
    await fleet.client?.connection.close();
    for (const child of children.reverse()) if (child.pid) child.kill("SIGKILL");
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });

  return fleet;
}

/** Every string and payload in a message from the server, in the clear. */
export function textOf(message) {
  if (message instanceof Uint8Array) return Buffer.from(message).toString();
  if (typeof message !== "object" || message === null) return String(message);
  return Object.values(message).map(textOf).join("\n");
}
