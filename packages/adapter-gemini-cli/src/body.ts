import type { AdapterBody, Channel, Host, Settings } from "@anyagent/core/adapter";
import { harmlessTools } from "./approvals.js";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, recordsFor, valueFlags } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { settingsFiles } from "./settings-files.js";
import { renewSignIn } from "./sign-in.js";

export const load = (): AdapterBody => ({
  harmlessTools,
  valueFlags,
  footprint,
  refuse,
  settingsFiles,
  transport(settings, host) {
    const records = recordsFor(settings, host);
    return {
      invocation: (_settings: Settings, launchHost: Host) =>
        invocation(settings, launchHost, records),
      protocol: (channel: Channel) => protocol(channel, settings, host, records),
    };
  },
  renewSignIn,
  authStatus,
  models,
  sessions,
  history,
});
