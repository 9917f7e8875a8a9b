import {
  instructionsPart,
  joinParts,
  markedText,
  type PromptPart,
  retryNote,
} from "../../adapter/kit/prompt.js";
import type { Prompt } from "../../adapter/transport.js";
import type { Capabilities } from "../../protocol/capabilities.js";
import type { JsonSchema } from "../../protocol/option-values.js";
import { askForJson } from "../schema/prompts.js";
import { wellFormed } from "../wire/well-formed.js";
import type { Attached } from "./attachments.js";

/** What the user sent in one turn. */
export interface UserMessage extends Attached {
  typed: string;
  /** The CLI has saved it as the session's last, and the model has said nothing to it. */
  isSaved?: boolean;
}

const betweenMessages = "(The message above got no answer. The user's next message follows.)";

const hasFiles = ({ texts, attachments }: Attached) => texts.length + attachments.length > 0;

const filesOf = ({ texts, attachments }: Attached) => JSON.stringify([texts, attachments]);

/** A retry takes the place of the message that it repeats, and keeps its files unless it has others. */
export function withUnanswered(own: UserMessage, earlier: readonly UserMessage[]): UserMessage[] {
  const repeated = earlier.find(({ typed }) => typed.trim() === own.typed.trim());
  const carried = earlier.filter((message) => message !== repeated && !message.isSaved);
  const isSame = repeated && (!hasFiles(own) || filesOf(own) === filesOf(repeated));
  return [...carried, isSame ? { ...repeated, typed: own.typed } : own];
}

/** What core emulates in the prompt, and what kind of prompt it is. */
interface Framing {
  instructions?: string;
  notices?: readonly string[];
  schema?: JsonSchema;
  isCommand: boolean;
  isOurs?: boolean;
}

export function promptFor(
  messages: UserMessage[],
  { history, sessions }: Capabilities,
  { instructions, notices = [], schema, isCommand, isOurs }: Framing,
): Prompt {
  const unsaved = messages.filter(({ isSaved }) => !isSaved);
  const parts = unsaved.flatMap(({ typed, texts }, n): PromptPart[] => [
    ...(n > 0 ? [betweenMessages] : []),
    isOurs ? typed : { typed },
    ...texts,
  ]);
  if (unsaved.length === 0) parts.push(retryNote);
  parts.unshift(...notices);
  if (schema) parts.push(askForJson(schema));
  // A command is only seen as one at the very start.
  if (instructions) parts[isCommand ? "push" : "unshift"](instructionsPart(instructions));
  return {
    text: wellFormed(history || sessions ? markedText(parts) : joinParts(parts)),
    attachments: unsaved.flatMap(({ attachments }) => attachments),
  };
}
