import type { Prompt, Settings } from "@anyagent/core/adapter";
import { valueFlags } from "./launch.js";

/** The server takes the CLI's other flags too, `--deny-tool` among them, and ignores them. */
const serverFlags = ["--no-auto-update", ...valueFlags];

export function refuse(_prompt: Prompt, { flags }: Settings): string | undefined {
  const ignored = flags.find(({ name }) => !serverFlags.includes(name))?.name;
  return ignored && `its server ignores ${ignored} (extraArgs accepts: ${serverFlags.join(", ")})`;
}
