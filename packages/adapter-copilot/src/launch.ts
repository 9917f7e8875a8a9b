import type { Host, Invocation, Settings } from "@anyagent/core/adapter";
import { defaultModel } from "./settings.js";
/** A variable whose value is a dollar sign. */
export const dollar = "ANYAGENT_DOLLAR";

export const invocation = ({ model }: Pick<Settings, "model">, host: Host): Invocation => ({
  // The server that Copilot's own SDK starts.
  args: ["--headless", "--stdio"],
  env: {
    [dollar]: "$",
    // It would approve every call, and trust the project.
    COPILOT_ALLOW_ALL: undefined,
    // With a custom provider, the server does not start without it.
    COPILOT_MODEL: model ?? defaultModel(host),
  },
});

export const valueFlags = ["--log-dir", "--log-level", "--plugin-dir"];
