import type { FileEdit, PermissionRequest, Replacement, ToolName } from "../../protocol/events.js";
import { fieldsOf, isRecord } from "../../protocol/values.js";
import { parsePatch, patchEdits } from "./patch.js";

/** Stands wherever a part of a command's output is missing, live or in its result. */
export const outputGap = "\n[Some output is left out.]\n";

/** How a CLI's tools differ from the ones that every agent shares. */
export interface ToolTable {
  /** The shared name of each native tool that has another. The rest keep their own. */
  names?: Record<string, ToolName>;
  /** The input fields that may hold a file tool's path, if not `path`. */
  pathFields?: string[];
  /** The input field that holds the shell's command, if not `command`. */
  commandField?: string;
  /** The input field that holds a patch, for each tool that takes one. */
  patchFields?: Record<string, string>;
  /** For `diffs`: the input fields that say what a write or an edit does. */
  editFields?: EditFields;
  /** For `diffs`: what the CLI makes of a file, where that is not exactly what the input says. */
  editRules?: EditRules;
}

/** Each gives a file's new text, or `undefined` if that cannot be foreseen. */
export interface EditRules {
  write?(before: string | null, content: string): string | undefined;
  replace?(before: string, replacements: Replacement[]): string | undefined;
  /** A file that a patch adds. */
  add?(content: string): string;
  /** The hunks that a patch has for one file. */
  patch?(before: string, hunks: Replacement[]): string | undefined;
}

function withRules(edit: FileEdit, rules: EditRules, isPatch: boolean): FileEdit {
  if ("replacements" in edit) {
    const rule = isPatch ? rules.patch : rules.replace;
    if (!rule || edit.replacements.length === 0) return edit;
    return { ...edit, apply: (before) => rule(before ?? "", edit.replacements) };
  }
  const after = "after" in edit ? edit.after : null;
  const { add, write } = rules;
  if (after === null) return edit;
  if (isPatch) return add ? { ...edit, after: add(after) } : edit;
  return write ? { ...edit, apply: (before) => write(before, after) } : edit;
}

interface EditFields {
  /** A write's whole text. */
  content?: string;
  /** The text that an edit looks for, what it puts there, and whether it does so everywhere. */
  from?: string;
  to?: string;
  all?: string;
  /** A list of several of those. */
  list?: string;
}

function editsIn(input: PermissionRequest["input"], fields: EditFields): FileEdit[] | undefined {
  const read = (holder: unknown, field: keyof EditFields) => fieldsOf(holder)[fields[field] ?? ""];
  const [path, after, list] = [input.path, read(input, "content"), read(input, "list")];
  if (typeof path !== "string") return undefined;
  if (typeof after === "string") return [{ path, after }];
  const replacements = (Array.isArray(list) ? list : [input]).flatMap((each) => {
    const [from, to, all] = [read(each, "from"), read(each, "to"), read(each, "all") === true];
    return typeof from === "string" && typeof to === "string" ? { from, to, all } : [];
  });
  return replacements.length > 0 ? [{ path, replacements }] : undefined;
}

const fileTools: ToolName[] = ["read", "write", "edit"];

/**
 * Gives the function that turns a native call into the shared form, for a `tool-call` event or for
 * `channel.ask`. An input that is bare text becomes `{ input }`.
 */
export function defineTools({
  names = {},
  pathFields = [],
  commandField,
  patchFields = {},
  editFields,
  editRules = {},
}: ToolTable) {
  const sharedNames = new Map(Object.entries(names));
  const patchTools = new Map(Object.entries(patchFields));

  return (callId: string, nativeName: string, given: unknown): PermissionRequest => {
    const name = sharedNames.get(nativeName) ?? nativeName;
    const input: PermissionRequest["input"] = isRecord(given)
      ? { ...given }
      : given
        ? { input: given }
        : {};
    const textIn = (...fields: (string | undefined)[]) =>
      fields.map((field) => field && input[field]).find((value) => typeof value === "string");
    const patch = textIn(patchTools.get(nativeName));
    const paths = patch === undefined ? undefined : parsePatch(patch).map(({ path }) => path);
    const path = paths?.[0] ?? (fileTools.includes(name) ? textIn(...pathFields) : undefined);
    const command = name === "bash" ? textIn(commandField) : undefined;
    if (path !== undefined) input.path = path;
    if (command !== undefined) input.command = command;
    const writes = editFields && (name === "write" || name === "edit");
    const found = writes && (patch === undefined ? editsIn(input, editFields) : patchEdits(patch));
    const edits = found
      ? found.map((edit) => withRules(edit, editRules, patch !== undefined))
      : undefined;
    return { callId, name, nativeName, input, ...(paths && { paths }), ...(edits && { edits }) };
  };
}

/** The result of a call that the caller denied, if they gave no reason or the CLI has not saved it. */
export const plainDenial = "The user denied this call.";
