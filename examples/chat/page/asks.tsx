import type { Question } from "anyagent";
import type { Ask } from "../entries.ts";
import { CallDetails } from "./items.tsx";

type Answer = (answer: string[]) => void;

function QuestionForm({
  question,
  options,
  descriptions,
  multiple,
  answer,
}: Question & { answer: Answer }) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const given = new FormData(event.target as HTMLFormElement)
      .getAll("answer")
      .map(String)
      .filter(Boolean);
    // What was typed comes last, and beats a single choice.
    if (given.length > 0) answer(multiple ? given : given.slice(-1));
  }
  return (
    <form class="ask" aria-label={question} onSubmit={submit}>
      <strong>{question}</strong>
      {options.map((option, n) => (
        <label>
          <input type={multiple ? "checkbox" : "radio"} name="answer" value={option} /> {option}{" "}
          {descriptions?.[n] !== option && <small>{descriptions?.[n]}</small>}
        </label>
      ))}
      <input name="answer" aria-label="Your own answer" placeholder="Your own answer" />
      <button type="submit" class="primary">
        Answer
      </button>
    </form>
  );
}

export function AskView({ ask, answer }: { ask: Ask; answer: Answer }) {
  if ("question" in ask) return <QuestionForm {...ask.question} answer={answer} />;
  // The second half of a double click must not answer the next call, which may already be there.
  const give = (verdict: string) => (click: MouseEvent) => click.detail < 2 && answer([verdict]);
  return (
    <div class="ask">
      <strong>Allow this {ask.call.name} call?</strong>
      <CallDetails {...ask.call} />
      <button type="button" class="primary" onClick={give("allow")}>
        Allow
      </button>
      <button type="button" onClick={give("deny")}>
        Deny
      </button>
    </div>
  );
}
