import type { AdapterMeta } from "../../adapter/adapter.js";
import type { AdapterEvent, Failure, ModelUsage, Usage } from "../../protocol/events.js";
import { hasPrices, type RunOptions } from "../../protocol/options.js";
import { invalid } from "../../protocol/refusals.js";
import {
  amountOf,
  leftOf,
  limitFailure,
  overrun,
  rounded,
  type SpendingLimit,
} from "../../protocol/spending.js";
import { addUsage, together, tokensIn } from "../../protocol/usage.js";
import { costAt, type MainModel, priceOf } from "./prices.js";
import type { Progress } from "./progress.js";

export interface Metering {
  options: Pick<RunOptions, "prices" | "model">;
  limits: SpendingLimit[];
  /** The CLI stops itself at the limit on cost, so it need not tell the cost before the end. */
  cliLimitsCost?: boolean;
}

const theModel = (model?: string) => (model ? `the model "${model}"` : "its model");

/** Prices what one turn uses, adds that to its run, and holds it against the limits on spending. */
export class Meter {
  /** This turn's alone. */
  usage?: Usage;
  /** The model has replied, and the CLI has given no figures for that. */
  isBlind = false;
  readonly #earlier?: Usage;
  #named?: string;
  /** The requests whose cost is unknown, and those that the caller has no price for. */
  #uncosted?: ModelUsage;
  #unpriced: ModelUsage[] = [];

  constructor(
    private readonly progress: Progress,
    private readonly metering: Metering = { options: {}, limits: [] },
  ) {
    this.#earlier = progress.usage;
  }

  get hasPrices(): boolean {
    return hasPrices(this.metering.options);
  }

  /** What the caller should know of the turn's cost. */
  get warnings(): string[] {
    return this.#unpriced.map(({ model = this.#main.named, costUsd }) => {
      const outcome = costUsd === undefined ? "there is no cost" : "the CLI's estimate is used";
      return `"prices" has none for ${theModel(model)}, so ${outcome}.`;
    });
  }

  /** Refuses prices that leave out the model which the CLI is about to ask. */
  expect(named: string | undefined, { name }: AdapterMeta): void {
    this.#named = named;
    const { prices = {}, model: asked } = this.metering.options;
    if (named === undefined || priceOf(prices, { named, asked })) return;
    const given = Object.keys(prices).join(", ");
    throw invalid(`${name} uses the model "${named}", but "prices" has only: ${given}.`, {
      option: "prices",
      advice: `Add a price for "${named}".`,
    });
  }

  /** Takes the turn's totals so far, and tells whether they are news. */
  record({ usage: given, byModel }: Extract<AdapterEvent, { type: "usage" }>): boolean {
    const usage = addUsage(given);
    if (Object.keys(usage).length === 0) return false;
    const parts: ModelUsage[] = (byModel ?? [usage]).filter((part) => tokensIn(part) > 0);
    const { prices = {} } = this.metering.options;
    this.#unpriced = [];
    const costs = parts.map((part) => {
      const price = priceOf(prices, this.#main, part.model);
      if (!price && this.hasPrices) this.#unpriced.push(part);
      return price ? costAt(price, part) : part.costUsd;
    });
    this.#uncosted = parts[costs.indexOf(undefined)];
    if (this.#uncosted) delete usage.costUsd;
    else if (parts.length > 0)
      usage.costUsd = rounded(costs.reduce((sum: number, cost = 0) => sum + cost, 0));
    const isNews = JSON.stringify(usage) !== JSON.stringify(this.usage);
    this.usage = usage;
    this.progress.usage = together(this.#earlier, usage);
    return isNews;
  }

  /** The failure of a turn that has gone over a limit, or whose cost cannot be known. */
  excess(): Failure | undefined {
    const { limits, cliLimitsCost } = this.metering;
    const passed = limits.find((limit) => (amountOf(limit.name, this.usage) ?? 0) > leftOf(limit));
    if (passed) return overrun(passed, "went over");
    const onCost = limits.find(({ name }) => name === "maxCostUsd");
    if (!onCost || !this.#uncosted || cliLimitsCost) return undefined;
    const model = theModel(this.#uncosted.model ?? this.#main.named);
    return limitFailure(
      onCost,
      (name) => `it reports no cost for ${model}, so ${name} cannot be enforced.`,
      'Give that model\'s price in "prices".',
    );
  }

  /** For when the model has replied: the failure of a turn that has no figure to hold to a limit. */
  silence(): Failure | undefined {
    const [limit] = this.metering.limits.filter(({ name }) => !this.#hasFigure(name));
    if (!limit) return undefined;
    this.isBlind = true;
    return limitFailure(
      limit,
      (name) => `it reports no usage from this provider, so ${name} cannot be enforced.`,
      'Limit the run with "maxTurns" or "timeoutMs" in its place.',
    );
  }

  #hasFigure(name: SpendingLimit["name"]): boolean {
    return Boolean(amountOf("maxTokens", this.usage) ?? amountOf(name, this.usage));
  }

  get #main(): MainModel {
    return { named: this.progress.model ?? this.#named, asked: this.metering.options.model };
  }
}
