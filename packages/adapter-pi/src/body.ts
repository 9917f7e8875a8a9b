import type { AdapterBody } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, valueFlags } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { renewSignIn } from "./sign-in.js";
import { outputCuts, questionTool } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  valueFlags,
  harmlessTools: ["ls", questionTool],
  footprint,
  refuse,
  settingsFiles,
  invocation,
  protocol,
  renewSignIn,
  authStatus,
  models,
  sessions,
  history,
});
