import {
  type AnyAgentError,
  type AuthStatus,
  type Host,
  type ModelInfo,
  probeError,
} from "@anyagent/core/adapter";
import { failureIn } from "./failures.js";
import { noUpdates } from "./launch.js";

export async function models(host: Host): Promise<ModelInfo[]> {
  const { stdout, stderr, exitCode } = await host.probe(["models"], { env: noUpdates });
  // Signed out, some versions exit 0.
  const { reason } = failureIn(stdout + stderr);
  if (exitCode !== 0 || reason === "auth") {
    throw probeError(
      "Antigravity did not list its models.",
      { stdout, stderr: stdout + stderr, exitCode },
      reason,
    );
  }
  return [...stdout.matchAll(/^(\S+)(?:\t(.*))?$/gm)].map(([, id = "", name]) => ({ id, name }));
}

/** There is no status command, but the model list needs a sign-in. */
export const authStatus = (host: Host): Promise<AuthStatus> =>
  models(host).then(
    (listed) => ({ state: listed.length > 0 ? "authenticated" : "unknown" }),
    ({ reason }: AnyAgentError) => ({ state: reason === "auth" ? "unauthenticated" : "unknown" }),
  );
