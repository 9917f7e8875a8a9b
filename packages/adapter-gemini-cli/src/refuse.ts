import { join } from "node:path";
import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { isRestricted } from "./approvals.js";
import { systemFolder } from "./settings.js";

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  if (!isRestricted(settings)) return undefined;
  const folder = join(systemFolder(host), "policies");
  const file = host.list(folder).find((name) => name.endsWith(".toml"));
  return file && `the system policy ${join(folder, file)} makes it ignore this run's restrictions.`;
}
