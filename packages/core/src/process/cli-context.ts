import { existsSync, readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { AdapterMeta } from "../contract/adapter.js";
import type { Host, ProbeOptions } from "../contract/host.js";
import { AnyAgentError } from "../errors/error.js";
import { ancestorsOf } from "../kit/instructions.js";
import type { RunOptions } from "../options/table.js";
import { Secrets } from "../secrets/secrets.js";
import { runCommand } from "./command.js";
import { environmentFor, homeOf, type ResolvedEnv } from "./environment.js";
import { workingFolder } from "./launch.js";
import { candidates, locate } from "./locate.js";
import { randomId } from "./node-modules.js";
import { bypassProxyForLoopback } from "./proxy.js";
import { listFolder } from "./search-path.js";
import { TempFiles } from "./temp-files.js";

const probeTimeoutMs = 60_000;

/** A CLI, and the executable that the caller chose for it. */
export interface CliChoice {
  meta: AdapterMeta;
  bin?: string;
}

function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Where and with what one CLI process runs. Adapters get `host`; the rest is core's. */
export class CliContext implements CliChoice {
  readonly meta: AdapterMeta;
  readonly bin?: string;
  readonly cwd: string;
  readonly env: ResolvedEnv;
  readonly secrets: Secrets;
  readonly files = new TempFiles();
  readonly host: Host;
  readonly #released = new AbortController();
  readonly #probes: Promise<unknown>[] = [];
  #path?: Promise<string>;

  constructor({ meta, bin }: CliChoice, options: RunOptions) {
    const cwd = workingFolder(options.cwd);
    const env = bypassProxyForLoopback(environmentFor(options), options.mcp);
    this.meta = meta;
    this.bin = bin;
    this.cwd = cwd;
    this.env = env;
    this.secrets = new Secrets(env, options.mcp);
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
      markerFile: (path) => this.files.declareMarker(resolve(cwd, path)),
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
    const { meta, env } = this;
    this.#path ??= locate(meta, env, this).then((path) => path ?? this.notInstalled());
    return this.#path;
  }

  /** Like `path`, but passes over a name that would need a probe, unless the CLI has no other. */
  pathSync(): string | undefined {
    const { meta, env } = this;
    const hasOneName = meta.bin.length === 1;
    for (const { path, helpMark } of candidates(meta, env, this)) {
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
      cwd: this.cwd,
      env: { ...this.env, ...options.env },
      inheritEnv: false,
      timeoutMs: probeTimeoutMs,
      signal: this.#released.signal,
    });
    return { ...result, stderr: this.secrets.hide(result.stderr) };
  }

  notInstalled(): never {
    const { meta, bin = meta.bin[0] } = this;
    const advice = meta.install ? ` Install it with: ${meta.install}` : "";
    const message =
      bin === undefined
        ? `${meta.name} cannot start: no executable was named.`
        : `${meta.name} is not installed: no executable "${bin}" was found.${advice}`;
    throw new AnyAgentError("Invocation", message, { reason: "not-installed" });
  }
}
