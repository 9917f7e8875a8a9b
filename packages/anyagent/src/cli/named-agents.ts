import { create, type RunOptions } from "@anyagent/core";
import { invalid } from "@anyagent/core/protocol";

/** One entry of `--agent`. */
export interface NamedAgent {
  id: string;
  model?: string;
}

/** A model's id may hold colons itself, so only the first one counts. */
function read(entry: string): NamedAgent {
  const [name = "", ...rest] = entry.trim().split(":");
  const model = rest.length > 0 ? rest.join(":") : undefined;
  if (model === "") throw invalid(`--agent ${name}: needs a model after the colon.`);
  return { id: create(name).adapter.meta.id, model };
}

/** The agents in a list such as `claude:opus,codex`. `--model` is for a list of one kind of agent. */
export function namedAgents(list: string, { model }: Pick<RunOptions, "model"> = {}): NamedAgent[] {
  const named = list.split(",").map(read);
  if (model === undefined) return named;
  const [first] = named;
  if (named.every((each) => each.id === first?.id && each.model === undefined))
    return named.map(({ id }) => ({ id, model }));
  throw invalid(
    `It is not clear which agent --model is for. Give each its own, as in --agent ${first?.id}:${first?.model ?? model}.`,
    { option: "model" },
  );
}
