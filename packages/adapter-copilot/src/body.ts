import type { AdapterBody } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, valueFlags } from "./launch.js";
import { usageWindows } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { harmlessTools, outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  harmlessTools,
  valueFlags,
  footprint,
  refuse,
  settingsFiles,
  framing: "content-length",
  invocation,
  protocol,
  sessions,
  history,
  usageWindows,
});
