import {
  defineTools,
  type FileChange,
  fieldsOf,
  keepingBom,
  lineEnds,
  replaceIn,
  withLineEnds,
} from "@anyagent/core/adapter";
import type { ToolPart } from "./messages.js";

export const toolCall = defineTools({
  names: { apply_patch: "edit", webfetch: "webFetch", websearch: "webSearch" },
  pathFields: ["filePath"],
  patchFields: { apply_patch: "patchText" },
  editFields: { content: "content", from: "oldString", to: "newString", all: "replaceAll" },
  editRules: {
    write: keepingBom,
    replace(before, replacements) {
      const end = lineEnds.any(before);
      const inStyle = replacements.map(({ from, to, all }) => ({
        from: withLineEnds(from, end),
        to: withLineEnds(to, end),
        all,
      }));
      return replaceIn(before, inStyle);
    },
    patch(before, hunks) {
      // Lines that match with their CR are found first, and a patch has none.
      const after = replaceIn(before, hunks) ?? replaceIn(before, hunks, { lineEnd: "\n" });
      return after?.replace(/\n?\n?$/, "\n");
    },
  },
});

/** Tools that change nothing. A subagent's own calls are each asked about. */
export const harmlessTools = [
  "read",
  "glob",
  "grep",
  "skill",
  "task",
  "todowrite",
  "question",
  "invalid",
];

/** Each of these waits for a person, whom ACP never asks. */
export const dialogTools = ["suggest", "plan_exit"];

/** What the names of an MCP server's tools start with. */
export const toolPrefix = (server: string) => `${server.replace(/[^\w-]/g, "_")}_`;

export const withheldMessage =
  "This tool is off: nobody is here to answer, and nothing runs after this turn.";

function changesOf(tool: string, { filepath, exists }: Record<string, unknown>) {
  if (tool !== "write" || typeof filepath !== "string") return undefined;
  return [{ path: filepath, kind: exists ? "modified" : "added" } satisfies FileChange];
}

const refusal =
  /^(Model tried to call unavailable tool|The user (has specified a rule|rejected permission))/;

export function toolResult(tool: string, state: Omit<ToolPart["state"], "input" | "status">) {
  const metadata = fieldsOf(state.metadata);
  // A failing command, and a call that made no sense, both count as completed.
  const hasFailed = tool === "invalid" || (tool === "bash" && Boolean(metadata.exit));
  return {
    output: state.error ?? state.output ?? "",
    isError: state.error !== undefined || hasFailed,
    denied: state.error === withheldMessage || refusal.test(state.error ?? ""),
    changes: changesOf(tool, metadata),
  };
}

/** The CLI keeps the end of a long output. */
export const outputCuts = [/^\.\.\.output truncated\.\.\.\n\n/];
