import { type Adapter, defineAdapter, findFlag, flag, register } from "@anyagent/core";
import { parser } from "./parse.js";
import { authStatus, models, noUpdates } from "./probes.js";

/** The adapter for Google's Antigravity CLI, 1.1.15 or later. Importing this package registers it. */
export const antigravity = (): Adapter =>
  defineAdapter({
    meta: {
      id: "antigravity",
      name: "Antigravity",
      bin: ["agy"],
      installDirs: ["%LOCALAPPDATA%/agy/bin"],
      signIn: "agy",
      skillDirs: [".agents/skills"],
    },
    capabilities: {
      model: "native",
      effort: "native",
      attachments: "emulated",
      structuredOutput: "native",
      resume: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      maxTurns: "emulated",
    },
    caveats: {
      answer:
        "Antigravity does not say whether a token limit or a filter cut an answer short, or whether a command failed.",
      effort: "Needs a model id that has no effort in it.",
      readOnly: "Its plan mode and its sandbox both let writes through.",
    },
    efforts: ["low", "medium", "high", "xhigh", "max"],
    // The root must be an object, and schemas that refer to their own parts have failed.
    nativeSchema: ({ $schema: _dialect, ...schema }) =>
      schema.type === "object" && !JSON.stringify(schema).includes('"$ref"') ? schema : undefined,
    invocation: ({ text }, settings, host) => ({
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
        ...flag(
          "--json-schema",
          settings.schema && host.tempFile("schema.json", JSON.stringify(settings.schema)),
        ),
      ],
      env: noUpdates,
      stdin: `${JSON.stringify({ event: "user", message: { role: "user", content: text } })}\n`,
    }),
    parser,
    authStatus,
    models,
  });

register(antigravity);
