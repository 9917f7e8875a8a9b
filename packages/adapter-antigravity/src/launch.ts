import {
  findFlag,
  flag,
  type Host,
  type Invocation,
  type Prompt,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
// The value `1` is ignored.
export const noUpdates = { AGY_CLI_DISABLE_AUTO_UPDATE: "true" };

export const invocation = ({ text }: Prompt, settings: Settings, host: Host): Invocation => ({
  args: [
    ...["--input-format", "stream-json", "--output-format", "stream-json"],
    // Without it the agent works in a scratch folder, and still reports success.
    ...["--add-dir", settings.cwd],
    ...["--print-timeout", "24h"],
    ...flag("--dangerously-skip-permissions", !findFlag(settings, "--mode")),
    // It also switches plan mode off, which must not undo the caller's own `--mode`.
    ...flag("--disable-slash-commands", !settings.slashCommands && /^\s*\//.test(text)),
    ...flag("--model", settings.model),
    ...flag("--effort", settings.effort),
    ...flag("--conversation", settings.resume),
    ...flag("--json-schema", settings.schema && tempJson(host, "schema.json", settings.schema)),
  ],
  env: noUpdates,
  stdin: `${JSON.stringify({ event: "user", message: { role: "user", content: text } })}\n`,
});
