import { basename } from "node:path";
import type { Adapter } from "../../adapter/adapter.js";
import { unexplainedExit } from "../../adapter/failures/process-failures.js";
import { adviceFor } from "../../adapter/failures/reported-failure.js";
import { installationAt, upgradeCommand } from "../../manifest/installation.js";
import type { Capability } from "../../protocol/capabilities.js";
import { AnyAgentError } from "../../protocol/error.js";
import { realpathSync, statSync } from "../../system/node-modules.js";
import { compareVersions, isOlder, printedVersion } from "../../system/version-number.js";
import type { CliContext } from "../process/cli-context.js";
import { hostFor } from "./host.js";

const smallestNativeCli = 1024 * 1024;

/** What native CLIs have printed, by file. */
const remembered = new Map<string, string>();

/** Changes when the CLI does. A shim has none, since what it starts may change while it does not. */
function fileIdentity(path: string, { meta }: Adapter): string | undefined {
  const real = realpathSync(path);
  const { size, mtimeMs, ino } = statSync(real);
  const isCli = size > smallestNativeCli && meta.bin.includes(basename(real, ".exe"));
  return isCli ? [real, size, mtimeMs, ino].join() : undefined;
}

/** The version that the CLI itself prints. */
export async function askVersion(adapter: Adapter, context: CliContext): Promise<string> {
  const identity = fileIdentity(await context.path(), adapter);
  const host = hostFor(context);
  const output = await (adapter.versions?.probe?.(host) ?? host.probe(["--version"]));
  if (output.exitCode !== 0) throw unexplainedExit(adapter.meta, output);
  const version = printedVersion(output, adapter.meta) ?? output.stdout.trim();
  if (identity) remembered.set(identity, version);
  return version;
}

/** The questions under way, by all that decides which program a shim starts. */
const asking = new Map<string, Promise<string>>();

/** Runs that start together share one question. If it fails, as when its run is aborted, each asks for itself. */
function askVersionOnce(adapter: Adapter, path: string, context: CliContext): Promise<string> {
  if (context.confinement) return askVersion(adapter, context);
  const key = JSON.stringify([adapter.meta.id, path, context.cwd, context.env]);
  const shared = asking.get(key);
  if (shared) return shared.catch(() => askVersion(adapter, context));
  const own = askVersion(adapter, context).finally(() => asking.delete(key));
  asking.set(key, own);
  return own;
}

/** The oldest release that does all of these, and the capability that asks for it, if one does. */
function needed({ versions }: Adapter, uses: readonly Capability[]) {
  const bounds = uses.flatMap((use) => {
    const version = versions?.since?.[use];
    return version ? [{ version, use }] : [];
  });
  const [latest] = bounds.sort((a, b) => compareVersions(b.version, a.version));
  return latest ?? (versions && { version: versions.oldest, use: undefined });
}

/** The error for a CLI that is too old for these capabilities, if it is. */
export function outdated(
  adapter: Adapter,
  path: string,
  found: string,
  uses: readonly Capability[],
) {
  const { meta } = adapter;
  const need = needed(adapter, uses);
  if (!need || !isOlder(found, need.version)) return undefined;
  const upgrade = upgradeCommand(path, meta);
  const advice = upgrade ? `Upgrade it with: ${upgrade}` : adviceFor({ reason: "outdated" });
  const problem = `${meta.name} ${found} is too old: ${need.use ?? "AnyAgent"} needs ${need.version} or later.`;
  return new AnyAgentError("Invocation", `${problem} ${advice}`, {
    reason: "outdated",
    advice,
  });
}

/** Holds one CLI's version against what its turns need. */
export class VersionGate {
  #known?: string;
  #asked?: Promise<string>;

  constructor(
    private readonly adapter: Adapter,
    private readonly context: CliContext,
  ) {}

  get isInHandshake(): boolean {
    return this.adapter.versions?.inHandshake ?? false;
  }

  /**
   * Gives the error if the CLI is too old. The disk is trusted only to let a turn pass, since some
   * CLIs update themselves outside their package.
   */
  async objection(uses: readonly Capability[], told?: Promise<string | undefined>) {
    const { adapter, context } = this;
    if (!adapter.versions) return undefined;
    const path = await context.path();
    this.#known ??=
      installationAt(path, adapter.meta)?.version ??
      remembered.get(fileIdentity(path, adapter) ?? "");
    if (this.#known && !outdated(adapter, path, this.#known, uses)) return undefined;
    const fromHandshake = this.#known ? undefined : await told;
    if (fromHandshake) return outdated(adapter, path, fromHandshake, uses);
    // A CLI that cannot even print its version will explain itself when it is started.
    this.#asked ??= askVersionOnce(adapter, path, context).catch(() => this.#known ?? "");
    return outdated(adapter, path, await this.#asked, uses);
  }
}
