import {
  type Host,
  type Invocation,
  moduleUrl,
  type Prompt,
  type Settings,
} from "@anyagent/core/adapter";
import reporter from "./in-cli/reporter.js?raw";
import { isGuarded, settingsFolder } from "./settings.js";

/** The tools that `cn -p` withholds by default. */
const editingTools = ["Write", "Edit", "MultiEdit"];

/** The line break keeps a prompt such as `ls` from being taken for a subcommand. */
const asPlainText = (text: string) =>
  text.trim() === "/compact" ? `${text}\n\n(This is a message, not a command.)` : `${text}\n`;

export function invocation(prompt: Prompt, _settings: Settings, host: Host): Invocation {
  // `--allow` and `--auto` outrank the user's rules, so a tool that has one is left to them.
  const allowed = editingTools.filter((tool) => !isGuarded(host, tool));
  const promptFile = host.tempFile("prompt.txt", asPlainText(prompt.text));
  const nodeOptions = host.env.NODE_OPTIONS;
  return {
    args: [
      "--print",
      ...allowed.flatMap((tool) => ["--allow", tool]),
      // Nobody is there to answer, and `Exit` would end the run without a word.
      ...["--exclude", "AskQuestion", "--exclude", "Exit"],
    ],
    env: {
      NODE_OPTIONS: `${nodeOptions ?? ""} --import=${moduleUrl(reporter)}`,
      ANYAGENT_CONTINUE: JSON.stringify({ promptFile, nodeOptions }),
      // Otherwise a project's `.env` could name a folder with other rules.
      CONTINUE_GLOBAL_DIR: settingsFolder(host),
    },
  };
}
