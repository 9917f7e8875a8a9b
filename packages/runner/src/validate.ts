import { invalid, isRecord } from "@anyagent/core/internal";

export type Rule = [expected: string, test: (value: unknown) => boolean];

export const optional = ([expected, test]: Rule): Rule => [
  expected,
  (value) => value === undefined || test(value),
];

/** AI SDK providers and some schemas are functions with fields. */
export const has = (value: unknown, field: string) =>
  (isRecord(value) || typeof value === "function") && field in value;

export const text: Rule = [
  "a string that is not empty",
  (value) => typeof value === "string" && value.trim() !== "",
];
export const callback: Rule = ["a function", (value) => typeof value === "function"];
export const count: Rule = [
  "a whole number above 0",
  (value) => Number.isSafeInteger(value) && Number(value) > 0,
];
// setTimeout fires at once when given more.
export const delay: Rule = [
  "a number of milliseconds from 0 to 2147483647",
  (value) => typeof value === "number" && value >= 0 && value < 2 ** 31,
];

/** Refuses a field that is unknown or that breaks its rule. */
export function validate(owner: string, given: unknown, rules: Record<string, Rule>): void {
  if (!isRecord(given)) throw invalid(`${owner} takes an object of options.`);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(rules, name));
  if (unknown !== undefined) {
    const known = Object.keys(rules).join(", ");
    throw invalid(`${owner} has no option "${unknown}". The options are: ${known}.`);
  }
  for (const [name, [expected, test]] of Object.entries(rules)) {
    if (!test(given[name])) throw invalid(`${owner}: "${name}" must be ${expected}.`);
  }
}
