import type { Usage } from "../../protocol/events.js";
import type { Price, Prices } from "../../protocol/option-values.js";

const withoutProvider = (id: string) => id.slice(id.indexOf("/") + 1);

/** A snapshot's date, or a context size such as `[1m]`. */
const suffix = /(\[\w+\]|[-@]20\d\d-?\d\d-?\d\d)$/;

/** The names that a model goes by, the most exact first. */
function namesOf(id: string): string[] {
  const own = suffix.test(id) ? [id, ...namesOf(id.replace(suffix, ""))] : [id];
  return id.includes("/") ? [...new Set([...own, ...namesOf(withoutProvider(id))])] : own;
}

function find(prices: Prices, id: string): Price | undefined {
  const names = namesOf(id);
  const exact = names.find((name) => Object.hasOwn(prices, name));
  if (exact !== undefined) return prices[exact];
  // Most CLIs name no provider. Two providers' prices for one model leave it open which is meant.
  if (id.includes("/")) return undefined;
  const [only, other] = Object.keys(prices).filter((key) => names.includes(withoutProvider(key)));
  return only === undefined || other !== undefined ? undefined : prices[only];
}

/** The run's own model, as the CLI names it and as the caller asked for it, perhaps by an alias. */
export interface MainModel {
  named?: string;
  asked?: string;
}

/** The price of a request to `model`, or with none to the run's own. */
export function priceOf(prices: Prices, { named, asked }: MainModel, model = named) {
  const isMain =
    model === undefined ||
    named === undefined ||
    namesOf(model).includes(named) ||
    namesOf(named).includes(model);
  const ids = isMain ? [named, asked] : [];
  // The longer of two names for one model says more.
  ids.splice((model?.length ?? 0) > (named?.length ?? 0) ? 0 : 1, 0, model);
  return ids.map((id) => (id === undefined ? undefined : find(prices, id))).find(Boolean);
}

export function costAt(price: Price, usage: Usage): number {
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  const fresh = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  const cached = cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite;
  return (fresh * input + cached + outputTokens * output) / 1e6;
}
