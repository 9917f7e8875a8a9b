import { isStandardSchema, jsonSchemaSync } from "./json-schema.js";
import { limits } from "./limits.js";
import type { AttachedBytes, JsonSchema, McpServer } from "./option-values.js";
import type { OptionName, RunOptions } from "./options.js";
import { overLimit } from "./refusals.js";
import { mapValues } from "./values.js";

/** A run's options as JSON. */
export interface PlainOptions
  extends Omit<RunOptions, OptionName<"process"> | "env" | "attachments" | "schema"> {
  /** `null` removes a variable. */
  env?: Record<string, string | null>;
  attachments?: (string | { name: string; base64: string })[];
  schema?: JsonSchema;
}

function plainFile(file: string | AttachedBytes) {
  if (typeof file === "string") return file;
  const { name, data } = file;
  if (data.byteLength > limits.attachmentBytes) {
    throw overLimit(`With ${name}, the size of the attachments`, limits.attachmentBytes, "bytes", {
      option: "attachments",
    });
  }
  return { name, base64: Buffer.from(new Uint8Array(data)).toString("base64") };
}

/** A running server's handle has methods besides. */
export const plainServer = (server: McpServer): McpServer =>
  "url" in server
    ? { url: server.url, headers: server.headers, toolNames: server.toolNames }
    : { command: server.command, args: server.args, env: server.env };

/** Leaves out what cannot travel: the signal, the callbacks and a Standard Schema. */
export function toPlain(options: RunOptions): PlainOptions {
  const {
    signal: _signal,
    onPermission: _ask,
    onQuestion: _askUser,
    onMessage: _show,
    ...rest
  } = options;
  const { env, attachments, mcp, schema, ...same } = rest;
  return {
    ...same,
    ...(env && { env: mapValues(env, (value) => value ?? null) }),
    ...(attachments && { attachments: attachments.map(plainFile) }),
    ...(mcp && { mcp: mapValues(mcp, plainServer) }),
    ...(schema && !isStandardSchema(schema) && { schema: jsonSchemaSync(schema) }),
  };
}

export function fromPlain({ env, attachments, ...same }: PlainOptions): RunOptions {
  const files = attachments?.map((file) =>
    typeof file === "string" ? file : { name: file.name, data: Buffer.from(file.base64, "base64") },
  );
  return {
    ...same,
    ...(env && { env: mapValues(env, (value) => value ?? undefined) }),
    ...(files && { attachments: files }),
  };
}
