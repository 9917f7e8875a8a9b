import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { execPrompt, needsExec } from "./exec/launch.js";
import { execObjection } from "./exec/refuse.js";
import { chosenSandbox } from "./extra-args.js";

const longestPrompt = 1_048_576;

export function refuse(prompt: Prompt, settings: Settings, host: Host): string | undefined {
  // Without its Windows sandbox Codex cannot even read, and that sandbox has not been seen to hold.
  if (settings.readOnly && host.platform === "win32") {
    return "readOnly rests on Codex's sandbox, which is not proven on Windows. Pass onPermission, or use another agent.";
  }
  const ownSandbox = settings.readOnly ? "read-only" : chosenSandbox(settings);
  if (settings.sandboxed && ownSandbox && ownSandbox !== "danger-full-access") {
    return "Codex's own sandbox, on which readOnly rests, cannot start inside another one on every machine. Use sandbox: { write: [] } in its place.";
  }
  const viaExec = needsExec(settings, host);
  const text = viaExec ? execPrompt(prompt, settings, host) : prompt.text;
  // Codex counts code points, of which there are never more than `length`.
  if (text.length > longestPrompt && [...text].length > longestPrompt) {
    return "Codex takes at most 1,048,576 characters in a prompt. Put the text in a file for it to read.";
  }
  if (settings.slashCommands) return "Codex has slash commands only in its own terminal UI.";
  return viaExec ? execObjection(settings, host) : undefined;
}
