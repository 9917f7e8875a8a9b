import type { Channel } from "@anyagent/core/adapter";
import type { UserQuestion } from "./messages.js";

/** The user's answers, a list for each question. */
export async function answerQuestions({ askUser }: Channel, questions: UserQuestion[]) {
  const answers: string[][] = [];
  for (const { question, options, multiple = false } of questions) {
    const labels = options.map(({ label }) => label);
    const descriptions = options.map(({ description }) => description);
    const chosen = await askUser({ question, options: labels, descriptions, multiple });
    // With no reply, the model is not asked again in a turn that has been stopped.
    if (!chosen) return undefined;
    answers.push(chosen);
  }
  return answers;
}
