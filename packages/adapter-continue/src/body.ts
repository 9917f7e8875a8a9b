import type { AdapterBody } from "@anyagent/core/adapter";
import { parser } from "./events.js";
import { footprint } from "./footprint.js";
import { invocation } from "./launch.js";
import { settingsFiles } from "./settings-files.js";
import { outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  footprint,
  settingsFiles,
  invocation,
  parser,
});
