import { askEach, type Channel, type ChoiceQuestion } from "@anyagent/core/adapter";

/** Claude takes the user's answers as part of the permission to make the call. */
export async function answerQuestions(channel: Channel, input: Record<string, unknown>) {
  const questions = input.questions as ChoiceQuestion[];
  const chosen = await askEach(channel, questions);
  if (!chosen) return { behavior: "deny", message: "Nobody can be asked." };
  const answers = questions.map(({ question }, n) => [question, chosen[n]?.join(", ")]);
  return { behavior: "allow", updatedInput: { ...input, answers: Object.fromEntries(answers) } };
}
