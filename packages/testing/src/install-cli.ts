import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { AnyAgentError, type Wiring } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import { removeFolder } from "./files.js";

/** Options for {@link installCli}. */
export interface InstallOptions {
  /** Where installs are kept. */
  cache: string;
  /** A version, a tag, `oldest` for the adapter's oldest, or `pinned`, which is the default. */
  version?: string;
}

function locations(wiring: Wiring, { cache, version: wanted }: InstallOptions) {
  const { meta, versions } = wiring.adapter();
  const { id } = meta;
  const named = { oldest: versions?.oldest, pinned: undefined } as Record<
    string,
    string | undefined
  >;
  const version = wanted && wanted in named ? named[wanted] : wanted;
  const { pinned } = wiring;
  if (!pinned) throw new AnyAgentError("InvalidOptions", `${id} cannot be installed from npm.`);
  const folder = resolve(cache, `${id}@${version ?? pinned.version}`);
  const spec = `${pinned.package}@${version ?? pinned.version}`;
  return { folder, spec, bin: join(folder, "node_modules", pinned.bin) };
}

/** The path that {@link installCli} gives, whether or not it has run. */
export function cliPath(wiring: Wiring, options: InstallOptions): string {
  return locations(wiring, options).bin;
}

/** Installs an adapter's CLI from npm, unless the cache has it, and gives its path for `bin`. */
export async function installCli(wiring: Wiring, options: InstallOptions): Promise<string> {
  const { folder, spec, bin } = locations(wiring, options);
  if (existsSync(bin)) return bin;
  mkdirSync(options.cache, { recursive: true });
  // Renamed into place when whole, so that an interrupted install is never taken for a good one.
  const staging = mkdtempSync(`${folder}.installing-`);
  try {
    writeFileSync(join(staging, "package.json"), '{ "private": true }\n');
    const args = ["install", "--prefix", staging, "--no-audit", "--no-fund", spec];
    const { exitCode, stderr } = await runToEnd("npm", args, { cwd: staging });
    if (exitCode !== 0) {
      throw new AnyAgentError("Invocation", `npm could not install ${spec}:\n${stderr}`, {
        exitCode,
      });
    }
    if (!existsSync(bin)) {
      await removeFolder(folder);
      renameSync(staging, folder);
    }
    return bin;
  } finally {
    await removeFolder(staging);
  }
}
