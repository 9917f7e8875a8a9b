import type { Channel } from "@anyagent/core/adapter";
import type { UserQuestion } from "./messages.js";

export async function answerQuestion(
  { askUser }: Channel,
  { question, choices = [] }: UserQuestion,
) {
  const answer = (await askUser({ question, options: choices, multiple: false }))?.join(", ");
  // With any reply, the model would be asked again in a turn that has been stopped.
  return answer === undefined
    ? new Promise(() => {})
    : { answer, wasFreeform: !choices.includes(answer) };
}
