import type { Env } from "../protocol/option-values.js";
import { orUndefined } from "../protocol/values.js";
import { homedir, realpathSync } from "./node-modules.js";

export type ResolvedEnv = Record<string, string>;

/** The spelling that `env` uses for a name. Windows ignores case, and writes `Path`. */
export function spelling(env: Readonly<Env>, name: string, platform = process.platform): string {
  if (platform !== "win32") return name;
  return Object.keys(env).find((key) => key.toUpperCase() === name.toUpperCase()) ?? name;
}

/** A view of `env` in which, on Windows, a name is found in any case. */
export function asProgramsReadIt(env: ResolvedEnv): Readonly<Env> {
  if (process.platform !== "win32") return env;
  return new Proxy(env, { get: (_env, name) => env[spelling(env, String(name))] });
}

/** `base` with the changes applied; `undefined` removes a variable. */
export function mergeEnv(base: Readonly<Env>, changes: Env = {}, platform = process.platform) {
  const env = { ...base };
  for (const [name, value] of Object.entries(changes)) {
    const key = spelling(env, name, platform);
    if (value === undefined) delete env[key];
    else env[key] = value;
  }
  return env as ResolvedEnv;
}

/** Each says how the host itself was started, and would change how a command's own programs start. */
const aboutTheHost = Object.fromEntries(
  [
    // An Electron app or a compiled program would start as a bare runtime.
    ...["ELECTRON_RUN_AS_NODE", "ELECTRON_NO_ASAR", "ELECTRON_NO_ATTACH_CONSOLE", "BUN_BE_BUN"],
    // `node --test` would run no file, and pass.
    ...["NODE_TEST_CONTEXT", "NODE_TEST_WORKER_ID"],
    // Under `node --watch`, a forked child would send its parent messages about its modules.
    "WATCH_REPORT_DEPENDENCIES",
  ].map((name) => [name, undefined]),
);

export function environmentFor(options: { env?: Env; inheritEnv?: boolean }): ResolvedEnv {
  const inherited = options.inheritEnv === false ? {} : mergeEnv(process.env, aboutTheHost);
  return mergeEnv(inherited, options.env);
}

/** The variable that the host's own executable needs to run a script, if it is among these programs. */
export function runtimeSwitchFor(...programs: string[]): ResolvedEnv | undefined {
  const { electron, bun } = process.versions;
  const name = electron ? "ELECTRON_RUN_AS_NODE" : bun && "BUN_BE_BUN";
  const value = name && process.env[name];
  if (!name || !value) return undefined;
  const real = (path: string) => orUndefined(() => realpathSync(path)) ?? path;
  return programs.map(real).includes(real(process.execPath)) ? { [name]: value } : undefined;
}

export function homeOf(env: Readonly<Env>, platform = process.platform): string {
  return env[spelling(env, platform === "win32" ? "USERPROFILE" : "HOME", platform)] || homedir();
}

/** `path` with `home` in place of a leading `~`. Another user's home, as in `~ada`, is left as it is. */
export const expandHome = (path: string, home: string): string =>
  path.replace(/^~(?=$|[\\/])/, () => home);
