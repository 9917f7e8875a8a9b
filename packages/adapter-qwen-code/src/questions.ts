import { askEach, type Channel, type ChoiceQuestion } from "@anyagent/core/adapter";

/** The user's answers are part of the permission to make the call, each under its question's place. */
export async function answerQuestions(channel: Channel, input: Record<string, unknown>) {
  const chosen = await askEach(channel, input.questions as ChoiceQuestion[]);
  if (!chosen) return { behavior: "deny", message: "Nobody can be asked." };
  const answers = { ...chosen.map((each) => each.join(", ")) };
  return { behavior: "allow", updatedInput: { ...input, answers } };
}
