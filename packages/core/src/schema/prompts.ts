import type { JsonSchema } from "../contract/options.js";

export function askForJson(schema: JsonSchema): string {
  return `Give your final answer as one JSON value that matches this JSON Schema, with no other text:\n${JSON.stringify(schema)}`;
}

/** The second try. `oldReply` is for an agent that cannot resume, and so has never seen it. */
export function askForCorrection(errors: string[], oldReply?: string): string {
  return [
    oldReply === undefined
      ? "Your last answer does not match the required JSON Schema."
      : `This answer does not match the required JSON Schema:\n<answer>\n${oldReply}\n</answer>`,
    ...errors.map((error) => `- ${error}`),
    "Do not do the task again, and change nothing. Only give the same answer in the right form.",
  ].join("\n");
}
