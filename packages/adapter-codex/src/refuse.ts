import {
  type Flag,
  type Host,
  type Prompt,
  readSettings,
  type Settings,
  supervisingOption,
  unsupported,
  words,
} from "@anyagent/core/adapter";
import {
  bypassFlags,
  chosenSchema,
  hasFlag,
  knownSwitches,
  knownValueFlags,
  overrideIn,
} from "./extra-args.js";
import { featuresOff, runConfig } from "./launch.js";
import type { OpenedThread, Requirements } from "./messages.js";
import { chosenMode, isFullAccess, type Mode, modeOf } from "./permissions.js";
import { profileFile, profileName } from "./profile.js";
import { projectDocs } from "./settings.js";

const longestPrompt = 1_048_576;

const useCwd = 'Use "cwd".';
const useText = "Save result.text yourself.";

/** What to do in place of a flag or a setting that the app-server has no way to express. */
const substitutes = new Map([
  ["-C", useCwd],
  ["--cd", useCwd],
  ["-o", useText],
  ["--output-last-message", useText],
  ["--ignore-rules", "Leave it out: an allow rule no longer takes a command out of the sandbox."],
  ["--ignore-user-config", 'Set CODEX_HOME in "env" to a folder with the settings that you want.'],
  ["--worktree", 'Make the worktree yourself, and pass it as "cwd".'],
  ["--trust", "A run never changes the user's settings."],
  ["profile", "Use --profile."],
  ["approvals_reviewer", 'Use --approve-for-me, or "onPermission".'],
]);

/** The flags and settings that choose what a run may do. */
const permissionNames = [
  ...bypassFlags,
  ...words(`-s --sandbox -p --profile --approve-for-me --dangerously-bypass-hook-trust
    sandbox_mode approval_policy default_permissions permissions`),
];

/** Whether a key reaches a setting that is only there to keep `onPermission` or `onlyMcpTools`. */
function touchesPromise(key: string, settings: Settings, host: Host): boolean {
  if (!settings.approvals && !settings.onlyMcpTools) return false;
  const free = runConfig(
    { ...settings, access: "full", approvals: false, supervised: false, onlyMcpTools: false },
    host,
  );
  return Object.keys(runConfig(settings, host)).some(
    (ours) => !(ours in free) && (`${ours}.`.startsWith(`${key}.`) || key.startsWith(`${ours}.`)),
  );
}

/** Completes a sentence that begins with the flag. */
function flagObjection(flag: Flag, settings: Settings, host: Host): string | undefined {
  const { name, value } = flag;
  const key = name === "--enable" ? `features.${value}` : (overrideIn(flag)?.key ?? "");
  const subject = key.split(".")[0] || name;
  const takesValue = knownValueFlags.includes(name);
  if (substitutes.has(subject) || !(takesValue || knownSwitches.includes(name))) {
    return `has no counterpart in Codex's app-server. ${substitutes.get(subject) ?? "Leave it out, or use -c with the setting that it stands for."}`;
  }
  if (takesValue ? !value : value !== undefined)
    return takesValue ? "needs a value." : "takes no value.";
  if (
    settings.supervised &&
    (permissionNames.includes(subject) || touchesPromise(key, settings, host))
  ) {
    return `may change what the agent can do, so ${supervisingOption(settings)} cannot hold. Leave out one of the two.`;
  }
  if (key === "project_doc_max_bytes" && key in projectDocs(settings, host).config)
    return "has no effect in a run for which Codex does not read AGENTS.md itself. Leave it out.";
  if (name === "--output-schema" && !chosenSchema(settings, host))
    return "names no file with a JSON Schema.";
  return undefined;
}

const spellings = ({ name, value }: Flag) =>
  value === undefined ? [name] : [name, value, name + value, `${name}=${value}`];

/** It names a flag and a setting, but never a value, which may be a secret. */
function argumentObjection(settings: Settings, host: Host): string | undefined {
  for (const flag of settings.flags) {
    const objection = flagObjection(flag, settings, host);
    const named = [flag.name, overrideIn(flag)?.key].filter(Boolean).join(" ");
    if (objection) return `${named} in extraArgs ${objection}`;
  }
  const parsed = settings.flags.flatMap(spellings);
  if (settings.extraArgs.every((arg) => parsed.includes(arg))) return undefined;
  return 'extraArgs may hold only flags, each with at most one value. In place of a subcommand, use "resume", "forkSession" or the prompt.';
}

function profileObjection(settings: Settings, host: Host): string | undefined {
  const name = profileName(settings);
  if (name === undefined) return undefined;
  if (!/^[\w-]+$/.test(name)) return "--profile in extraArgs takes a plain name, such as work.";
  const file = profileFile(name, host);
  const profile = readSettings(host, file) ?? {};
  // Codex trusts a hook by the file that holds it, so the user's guards would silently be off.
  if ("hooks" in profile)
    return `--profile in extraArgs cannot bring the hooks in ${file}. Move them to config.toml.`;
  if ((profile.approvals_reviewer ?? "user") !== "user" && !hasFlag(settings, "--approve-for-me"))
    return `--profile in extraArgs cannot bring approvals_reviewer from ${file}. Add --approve-for-me.`;
  return undefined;
}

const sandboxModes = words("read-only workspace-write danger-full-access");

function sandboxObjection(settings: Settings, host: Host): string | undefined {
  const { sandbox } = chosenMode(settings, host) ?? {};
  if (sandbox && !sandboxModes.includes(sandbox))
    return `--sandbox or sandbox_mode in extraArgs must be one of ${sandboxModes.join(", ")}.`;
  // Without its Windows sandbox Codex cannot even read, and that sandbox has not been seen to hold.
  if (settings.readOnly && host.platform === "win32") {
    return "readOnly rests on Codex's sandbox, which is not proven on Windows. Pass onPermission, or use another agent.";
  }
  // With `onlyMcpTools` there is no command to run in it.
  const needsOwn = settings.access !== "mcp-only" && !isFullAccess(modeOf(settings, host));
  if (settings.sandboxed && needsOwn) {
    return "Codex's own sandbox, on which readOnly rests, cannot start inside another one on every machine. Use sandbox: { write: [] } in its place.";
  }
  return undefined;
}

export function refuse({ text }: Prompt, settings: Settings, host: Host): string | undefined {
  // Codex counts code points, of which there are never more than `length`.
  if (text.length > longestPrompt && [...text].length > longestPrompt) {
    return "Codex takes at most 1,048,576 characters in a prompt. Put the text in a file for it to read.";
  }
  return (
    argumentObjection(settings, host) ??
    profileObjection(settings, host) ??
    sandboxObjection(settings, host)
  );
}

/** Refuses what a managed policy, such as `/etc/codex/requirements.toml`, rules out. */
export function checkPolicy(policy: Requirements | null, settings: Settings, chosen?: Mode): void {
  if (!settings.supervised) {
    const mode = chosen ? chosen.sandbox : "danger-full-access";
    if (!mode || policy?.allowedSandboxModes?.includes(mode) !== false) return;
    throw chosen
      ? unsupported(`Codex's managed requirements do not allow the sandbox mode ${mode}.`, {
          option: "extraArgs",
        })
      : unsupported("Codex's managed requirements do not allow full access.", {
          advice: "Pass onPermission or readOnly.",
        });
  }
  const pinned = featuresOff(settings).find((name) => policy?.featureRequirements?.[name]);
  if (!pinned) return;
  throw unsupported(
    `Codex's managed requirements keep ${pinned} on, which this run must turn off.`,
    { option: supervisingOption(settings) },
  );
}

/** Codex puts another mode in place of one that is not allowed, and only warns. */
export function checkMode(
  thread: OpenedThread,
  { access, approvals, supervised }: Settings,
  wanted: Mode,
): void {
  const { approvalPolicy, approvalsReviewer, sandbox } = thread;
  const forced = (key: string, value: unknown, option: string, promise = option) =>
    unsupported(
      `Codex's settings or managed requirements force ${key} to ${JSON.stringify(value)}, under which ${promise} cannot hold.`,
      { option },
    );
  const restriction = access === "read-only" ? "readOnly" : "onlyMcpTools";
  if (access !== "full" && sandbox.type !== "readOnly") {
    throw forced("sandbox_mode", sandbox.type, restriction);
  }
  const profile = thread.activePermissionProfile?.id ?? null;
  if (wanted.permissions && profile !== wanted.permissions) {
    throw access === "full"
      ? forced("default_permissions", profile, "extraArgs", "the sandbox that extraArgs choose")
      : forced("default_permissions", profile, restriction);
  }
  if (approvals && approvalPolicy !== "untrusted") {
    throw forced("approval_policy", approvalPolicy, "onPermission");
  }
  if (supervised && approvalPolicy !== "never" && approvalsReviewer !== "user") {
    throw forced("approvals_reviewer", approvalsReviewer, approvals ? "onPermission" : restriction);
  }
}

/** One file that does not parse makes Codex drop all rules. `path` may be that of our copy. */
export function rulesObjection(path = ""): string | undefined {
  const name = /(?:\d+-)?([^\\/]+\.rules)$/.exec(path)?.[1];
  return name && `Codex cannot parse the execpolicy file ${name}, so no rule would stand.`;
}
