import type { AdapterBody } from "@anyagent/core/adapter";
import { valueFlags } from "./extra-args.js";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { authStatus, models, usageWindows } from "./probes.js";
import { nativeSchema } from "./prompt.js";
import { appServer } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { renewSignIn } from "./sign-in.js";
import { outputCuts } from "./tools.js";

export const load = (): AdapterBody => ({
  outputCuts,
  valueFlags,
  harmlessTools: ["wait"],
  footprint,
  transport: () => appServer,
  refuse,
  settingsFiles,
  nativeSchema,
  renewSignIn,
  authStatus,
  models,
  usageWindows,
  sessions,
  history,
});
