import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { randomId } from "./builtin.js";
import type { AdapterMeta } from "./contract/adapter.js";
import type { Host, ProbeOptions } from "./contract/host.js";
import { AnyAgentError } from "./errors.js";
import { runCommand } from "./process/command.js";
import { homeOf, type ResolvedEnv } from "./process/environment.js";
import { candidates, locate } from "./process/locate.js";
import { listFolder } from "./process/search-path.js";
import { TempFiles } from "./process/temp-files.js";
import type { Secrets } from "./secrets/secrets.js";

const probeTimeoutMs = 60_000;

/** Which CLI to run, and where. */
export interface Site {
  meta: AdapterMeta;
  bin?: string;
  cwd: string;
  env: ResolvedEnv;
  secrets: Secrets;
}

export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The machine as one CLI process meets it. Adapters get `host`; the rest is core's. */
export class Machine {
  readonly files = new TempFiles();
  readonly host: Host;
  readonly #released = new AbortController();
  readonly #probes: Promise<unknown>[] = [];
  #path?: Promise<string>;

  constructor(readonly site: Site) {
    const { cwd, env } = site;
    this.host = {
      platform: process.platform,
      isRoot: process.getuid?.() === 0,
      home: homeOf(env),
      cwd,
      env,
      ancestors: ancestorsOf(cwd),
      readText: (path) =>
        orUndefined(() => new TextDecoder().decode(readFileSync(resolve(cwd, path)))),
      list: (path) => listFolder(resolve(cwd, path)),
      exists: (path) => existsSync(resolve(cwd, path)),
      realPath: (path) => orUndefined(() => realpathSync(resolve(cwd, path))),
      tempFile: (name, content) => this.files.declare(name, content),
      randomId,
      probe: (args, options) => {
        const probe = this.#probe(args, options);
        this.#probes.push(probe);
        return probe;
      },
    };
  }

  /** The CLI's executable. Rejects with reason `not-installed`. */
  path(): Promise<string> {
    const { meta, env } = this.site;
    this.#path ??= locate(meta, env, this.site).then((path) => path ?? this.notInstalled());
    return this.#path;
  }

  /** Like `path`, but passes over a name that would need a probe, unless the CLI has no other. */
  pathSync(): string | undefined {
    const { meta, env } = this.site;
    const hasOneName = meta.bin.length === 1;
    for (const { path, helpMark } of candidates(meta, env, this.site)) {
      if (!helpMark || hasOneName) return path;
    }
    return undefined;
  }

  /** Ends any probe, and removes the temporary files. */
  async release(): Promise<void> {
    if (this.#probes.length > 0) {
      this.#released.abort();
      await Promise.allSettled(this.#probes);
    }
    this.files.remove();
  }

  async #probe(args: string[], options: ProbeOptions = {}) {
    const path = await this.path();
    this.files.write();
    const result = await runCommand(path, args, {
      ...options,
      cwd: this.site.cwd,
      env: { ...this.site.env, ...options.env },
      inheritEnv: false,
      timeoutMs: probeTimeoutMs,
      signal: this.#released.signal,
    });
    return { ...result, stderr: this.site.secrets.hide(result.stderr) };
  }

  notInstalled(): never {
    const { meta, bin = meta.bin[0] } = this.site;
    const advice = meta.install ? ` Install it with: ${meta.install}` : "";
    const message =
      bin === undefined
        ? `${meta.name} cannot start: no executable was named.`
        : `${meta.name} is not installed: no executable "${bin}" was found.${advice}`;
    throw new AnyAgentError("Invocation", message, { reason: "not-installed" });
  }
}
