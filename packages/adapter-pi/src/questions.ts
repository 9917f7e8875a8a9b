import type { Channel, Question } from "@anyagent/core/adapter";
import type { Dialog } from "./messages.js";
import { questionTitle } from "./session.js";

function questionIn({ method, title, message, placeholder = "", options = [] }: Dialog): Question {
  if (title === questionTitle) {
    const { question, options = [], multiple = false }: Question = JSON.parse(placeholder);
    return { question, options, multiple };
  }
  const question = [title, message].filter(Boolean).join("\n");
  return { question, options: method === "confirm" ? ["Yes", "No"] : options, multiple: false };
}

/** The user's reply to a dialog of our extension's or of another. */
export async function answerDialog({ askUser }: Channel, dialog: Dialog): Promise<object> {
  const value = (await askUser(questionIn(dialog)))?.join(", ");
  if (value === undefined) return { cancelled: true };
  return dialog.method === "confirm" ? { confirmed: /^y(es)?$/i.test(value) } : { value };
}
