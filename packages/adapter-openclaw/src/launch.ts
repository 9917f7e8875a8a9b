import {
  flag,
  type Host,
  type Invocation,
  type Prompt,
  type Settings,
} from "@anyagent/core/adapter";
import { runConfig } from "./settings.js";

/** Its launcher would otherwise start the real program a second time, in another process group. */
export const noRespawn = { OPENCLAW_NO_RESPAWN: "1" };

export function invocation({ text }: Prompt, settings: Settings, host: Host): Invocation {
  const config = runConfig(settings, host);
  return {
    args: [
      ...["agent", "exec", "--json", "--message-file", "-", "--config", config.path],
      // Lifts its deadline of ten minutes.
      ...["--timeout", "0"],
      ...flag("--model", settings.model),
      ...flag("--thinking", settings.effort),
    ],
    env: { ...noRespawn, ...config.env },
    // A leading `/name`, even after spaces, would be replaced by the skill of that name.
    stdin: /^\s*\//.test(text) && !settings.slashCommands ? `Message:\n${text}` : text,
  };
}
