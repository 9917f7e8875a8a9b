import {
  type Adapter,
  defineAdapter,
  type Host,
  register,
  type Settings,
  type Transport,
} from "@anyagent/core";
import { appServer } from "./app-server/protocol.js";
import { execInvocation, execObjection, execPrompt, valueFlags } from "./exec/argv.js";
import { execParser } from "./exec/parse.js";
import { authStatus, models } from "./probes.js";
import { userRules } from "./project.js";
import { nativeSchema } from "./schema.js";

const exec: Transport = { invocation: execInvocation, parser: execParser };
const longestPrompt = 1_048_576;

/** Only `exec` takes the flags that users know, and only it can ignore the user's allow rules. */
const needsExec = (settings: Settings, host: Host) =>
  settings.extraArgs.length > 0 || (settings.readOnly && userRules(host).length > 0);

/** The adapter for Codex. Importing this package also registers it. */
export const codex = (): Adapter =>
  defineAdapter({
    meta: {
      id: "codex",
      name: "Codex",
      bin: ["codex"],
      install: "npm install -g @openai/codex",
      signIn: "codex login",
      skillDirs: [".agents/skills", ".codex/skills"],
    },
    capabilities: {
      model: "native",
      effort: "native",
      systemPrompt: "native",
      attachments: "native",
      mcp: "native",
      onlyMcpTools: "native",
      readOnly: "native",
      structuredOutput: "native",
      resume: "native",
      forkSession: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      liveSession: "native",
      approvals: "native",
      maxTurns: "emulated",
    },
    valueFlags,
    harmlessTools: ["wait"],
    caveats: {
      streaming:
        "With extraArgs, or with readOnly when the user has execpolicy rules, each message arrives whole, each turn starts a process, and the model is offered no subagents.",
      approvals:
        "Hooks, plugins and apps are off, and where execpolicy rules exist, so are the project's Codex settings other than its MCP servers.",
      maxTurns:
        "A reply goes uncounted if Codex reports no call for it, as when the sandbox blocks one. In a run that does not stream Codex marks no replies, so each call that ends with no other open counts as one.",
      answer:
        "In a run that does not stream, Codex does not say that a hook stopped the prompt, which is then no-answer, and it does not tell the model's notes to the user from its answer.",
      maxCostUsd: "Codex reports no cost.",
      usage: "Absent when a run that does not stream resumes a session.",
    },
    transport: (settings, host) => (needsExec(settings, host) ? exec : appServer),
    refuse(prompt, settings, host) {
      const viaExec = needsExec(settings, host);
      const text = viaExec ? execPrompt(prompt, settings, host) : prompt.text;
      // Codex counts code points, of which there are never more than `length`.
      if (text.length > longestPrompt && [...text].length > longestPrompt) {
        return "Codex takes at most 1,048,576 characters in a prompt. Put the text in a file for it to read.";
      }
      if (settings.slashCommands) return "Codex has slash commands only in its own terminal UI.";
      return viaExec ? execObjection(settings, host) : undefined;
    },
    nativeSchema,
    authStatus,
    models,
  });

register(codex);
