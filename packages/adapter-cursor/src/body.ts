import type { AdapterBody } from "@anyagent/core/adapter";
import { parser } from "./events.js";
import { invocation, refuse } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { settingsFiles } from "./settings-files.js";

export const load = (): AdapterBody => ({
  refuse,
  settingsFiles,
  invocation,
  parser,
  authStatus,
  models,
});
