import type { Channel } from "@anyagent/core/adapter";
import type { QuestionInput } from "./messages.js";

/** Claude takes the user's answers as part of the permission to make the call. */
export async function answerQuestions(channel: Channel, input: QuestionInput) {
  const answers: [question: string, answer: string][] = [];
  for (const { question, options, multiSelect = false } of input.questions) {
    const chosen = await channel.askUser({
      question,
      options: options.map(({ label }) => label),
      descriptions: options.map(({ description = "" }) => description),
      multiple: multiSelect,
    });
    if (!chosen) return { behavior: "deny", message: "Nobody can be asked." };
    answers.push([question, chosen.join(", ")]);
  }
  return { behavior: "allow", updatedInput: { ...input, answers: Object.fromEntries(answers) } };
}
