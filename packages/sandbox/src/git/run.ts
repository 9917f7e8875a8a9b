import { spawnSync } from "node:child_process";

/** Where git runs outside the sandbox. `env` has a PATH that the agent cannot write to. */
export interface GitPlace {
  cwd: string;
  env: Record<string, string | undefined>;
}

/** What git prints, or `undefined` if it fails. */
export function gitBytes(
  { cwd, env }: GitPlace,
  args: string[],
  input?: string,
): Buffer | undefined {
  const fixed = ["--literal-pathspecs", "-c", "core.fsmonitor=false"];
  // A planted config could have it fetch a missing object, with any program.
  const options = {
    cwd,
    env: { ...env, GIT_ALLOW_PROTOCOL: "none" },
    input,
    timeout: 30_000,
    maxBuffer: 256 * 1024 * 1024,
  };
  const { status, stdout } = spawnSync("git", [...fixed, ...args], options);
  return status === 0 ? stdout : undefined;
}

/** The same, as text. */
export const git = (place: GitPlace, args: string[], input?: string) =>
  gitBytes(place, args, input)?.toString();
