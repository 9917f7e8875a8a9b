import { acpModels } from "@anyagent/acp";
import type { AdapterBody } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation } from "./launch.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { harmlessTools, outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  harmlessTools,
  footprint,
  refuse,
  settingsFiles,
  invocation,
  protocol,
  sessions,
  history,
  models: (host) =>
    acpModels(host, { args: ["acp"] }, { sessionParams: { _meta: { enabledExtensions: [] } } }),
});
