import type { JsonSchema } from "../../protocol/option-values.js";

const jsonRequest =
  "Give your final answer as one JSON value that matches this JSON Schema, with no other text:";

export const askForJson = (schema: JsonSchema) => `${jsonRequest}\n${JSON.stringify(schema)}`;

const lastAnswerMissed = "Your last answer does not match the required JSON Schema.";

/** The second try. `oldReply` is for an agent that cannot resume, and so has never seen it. */
export function askForCorrection(errors: string[], oldReply?: string): string {
  return [
    oldReply === undefined
      ? lastAnswerMissed
      : `This answer does not match the required JSON Schema:\n<answer>\n${oldReply}\n</answer>`,
    ...errors.map((error) => `- ${error}`),
    "Do not do the task again, and change nothing. Only give the same answer in the right form.",
  ].join("\n");
}

/** The errors that a saved prompt of ours names, if it is a second try at a schema. */
export function errorsInCorrection(saved: string): string[] | undefined {
  const start = saved.lastIndexOf(lastAnswerMissed);
  if (start < 0) return undefined;
  const lines = saved.slice(start).split("\n");
  return lines.flatMap((line) => (line.startsWith("- ") ? line.slice(2) : []));
}
