import type { AdapterBody } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  harmlessTools: ["skills"],
  footprint,
  refuse,
  settingsFiles,
  invocation,
  protocol,
  authStatus,
  models,
  sessions,
  history,
});
