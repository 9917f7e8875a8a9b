import { create, type RunOptions } from "@anyagent/core";
import { invalid, messageOf } from "@anyagent/core/protocol";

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

/** The agents that `ANYAGENT_AGENT` names. `--model` outranks the model of a single one. */
export function defaultAgents({ model }: Pick<RunOptions, "model"> = {}): NamedAgent[] {
  const list = process.env.ANYAGENT_AGENT?.trim();
  if (!list) return [];
  try {
    const named = namedAgents(list);
    const isOverruled = model !== undefined && named.length === 1;
    return namedAgents(isOverruled ? named.map(({ id }) => id).join() : list, { model });
  } catch (error) {
    throw invalid(`ANYAGENT_AGENT is "${list}". ${messageOf(error)}`);
  }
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
