import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentOptions, Wiring } from "@anyagent/core";
import { scratchFolder } from "../files.js";
import type { TestBed } from "../test-bed.js";
import { notesServer, startHttpNotesServer } from "./notes-server.js";
import { startRecordingProxy } from "./recording-proxy.js";

const argvPollMs = 150;

/** The files at any depth that were written since a time. One may vanish while it is read. */
function* filesWritten(
  path: string,
  since = 0,
  mostBytes = Infinity,
): Generator<[path: string, content: Buffer]> {
  try {
    const stats = lstatSync(path);
    if (stats.isFile() && stats.mtimeMs >= since && stats.size <= mostBytes)
      yield [path, readFileSync(path)];
    if (!stats.isDirectory()) return;
    for (const name of readdirSync(path)) yield* filesWritten(join(path, name), since, mostBytes);
  } catch (error) {
    if (!/^(ENOENT|EACCES|EPERM|EBUSY)$/.test(String((error as { code?: unknown }).code)))
      throw error;
  }
}

const changedIn = (folder: string, since: number) =>
  readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since);

/** Plants a secret in each place that takes one, and puts the CLI behind a proxy. */
export async function plantSecrets(wiring: Wiring, { withMcp }: { withMcp: boolean }) {
  const startedAt = Date.now();
  const secret = (place: string) => `planted-${place}-${randomBytes(12).toString("hex")}`;
  const secrets = {
    key: secret("key"),
    env: secret("env"),
    serverEnv: secret("mcp-env"),
    header: secret("mcp-header"),
  };
  const proxy = await startRecordingProxy();
  const options: AgentOptions = { env: { ...proxy.env, SERVICE_TOKEN: secrets.env } };
  const folder = scratchFolder();
  const hasMcp = withMcp && wiring.adapter().capabilities.mcp;
  const remote = hasMcp ? await startHttpNotesServer(folder) : undefined;
  if (remote) {
    options.mcp = {
      spare: { ...notesServer(folder), env: { NOTES_SECRET: secrets.serverEnv } },
      spareweb: { url: remote.url, headers: { Authorization: `Bearer ${secrets.header}` } },
    };
  }
  const leaks = new Set<string>();
  let poll: NodeJS.Timeout | undefined;

  function search(content: Buffer | string, place: string, except?: string): void {
    for (const each of Object.values(secrets)) {
      if (each !== except && content.includes(each)) leaks.add(`${each} is in ${place}`);
    }
  }

  return {
    key: secrets.key,
    options,
    /** Watches command lines from now on, and gives the check to make once the case is over. */
    watch({ model, cwd, processes }: TestBed): () => void {
      const userFiles = [...filesWritten(model.home)].filter(([, text]) =>
        text.includes(secrets.key),
      );
      const ownFiles = userFiles.map(([path]) => path);
      const searchArgv = () => {
        for (const { command } of processes())
          search(command, `the command ${command.slice(0, 80)}`);
      };
      if (process.platform === "linux") poll = setInterval(searchArgv, argvPollMs);
      return () => {
        // The CLI's temporary folder is in its home. This machine's may be too large to walk.
        for (const root of [model.home, cwd, ...changedIn(tmpdir(), startedAt)]) {
          // A huge file there is another program's.
          const mostBytes = root === model.home || root === cwd ? Infinity : 32 * 1024 * 1024;
          for (const [path, content] of filesWritten(root, startedAt, mostBytes)) {
            search(content, path, ownFiles.includes(path) ? secrets.key : undefined);
          }
        }
        for (const request of proxy.seen) {
          const [target = ""] = request.split("\r");
          search(request, `the proxied request ${target}`);
          if (/\b(127\.0\.0\.1|localhost)\b/.test(target)) leaks.add(`The proxy got ${target}`);
        }
        assert.deepEqual([...leaks], [], `Secrets leaked:\n${[...leaks].join("\n")}`);
      };
    },
    close() {
      clearInterval(poll);
      proxy.close();
      remote?.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
