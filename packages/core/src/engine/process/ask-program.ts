import { AnyAgentError } from "../../protocol/error.js";
import { ownFault } from "../../protocol/wrap.js";
import type { ResolvedEnv } from "../../system/environment.js";
import { runToEnd } from "./command.js";
import type { Confinement } from "./confinement.js";

/** Gives nothing if the program cannot start, or hangs. A fault of ours is thrown. */
export const askProgram = (
  path: string,
  flag: string,
  env: ResolvedEnv,
  confinement?: Confinement,
) =>
  runToEnd(path, [flag], { env, confinement, inheritEnv: false, timeoutMs: 10_000 }).catch(
    (error: unknown) => {
      if (error instanceof AnyAgentError && error.code === "Invocation") return undefined;
      throw ownFault(error);
    },
  );
