import {
  type Adapter,
  type AdapterBody,
  defineAdapter,
  type Host,
  type Settings,
} from "@anyagent/core/adapter";
import { explained } from "./failures.js";
import { footprint } from "./footprint.js";
import { forkManifest } from "./fork-manifest.js";
import { history, sessions } from "./history.js";
import { invocation } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import type { OpencodeFork } from "./settings.js";
import { settingsFiles } from "./settings-files.js";
import { renewSignIn } from "./sign-in.js";
import { harmlessTools, outputCuts } from "./tools.js";

export type { OpencodeFork };

/** The body of the adapter for a CLI that is built from opencode's code. */
export const forkBody = (fork: OpencodeFork): AdapterBody => ({
  outputCuts,
  harmlessTools,
  valueFlags: ["--cwd", "--hostname", "--port", "--log-level", "--mdns-domain", "--cors"],
  footprint: (host) => footprint(fork, host),
  refuse: (_prompt, settings, host) => refuse(fork, settings, host),
  settingsFiles: (settings, host) => settingsFiles(fork, settings, host),
  invocation: (settings: Settings, host: Host) => invocation(fork, settings, host),
  protocol: (channel, settings, host) => protocol(fork, channel, settings, host),
  renewSignIn: (host, { isRejected }) => renewSignIn(fork, host, isRejected),
  authStatus: (host) => authStatus(fork, host),
  models: (host) => explained(fork, () => models(fork, host)),
  sessions: (host, limit) => explained(fork, () => sessions(fork, host, limit)),
  history: (host, id) => explained(fork, () => history(fork, host, id)),
});

/** The adapter for a CLI that is built from opencode's code. */
export const opencodeFork = (fork: OpencodeFork): Adapter =>
  defineAdapter({ ...forkManifest(fork), load: () => forkBody(fork) });
