import type { AdapterBody } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history } from "./history.js";
import { invocation, nativeSchema, valueFlags } from "./launch.js";
import { refuse } from "./own-sandbox.js";
import { authStatus, models, usageWindows } from "./probes.js";
import { protocol } from "./protocol.js";
import { sessions } from "./sessions.js";
import { settingsFiles } from "./settings-files.js";
import { renewSignIn } from "./sign-in.js";
import { harmlessTools, outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  harmlessTools,
  valueFlags,
  nativeSchema,
  footprint,
  refuse,
  settingsFiles,
  invocation,
  protocol,
  renewSignIn,
  authStatus,
  models,
  usageWindows,
  sessions,
  history,
});
