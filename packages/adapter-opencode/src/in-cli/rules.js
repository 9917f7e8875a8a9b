// Runs inside the CLI, where the user's configuration is whole: files, variables and managed settings.
// Of the rules that match a call the last decides, and an agent's own come after all others.

/** @import { Config, Permissions, PluginSettings } from "../messages.js" */

/** @param {Permissions[string]} rules @returns {[pattern: string, action: string][]} */
const entriesOf = (rules) => (typeof rules === "string" ? [["*", rules]] : Object.entries(rules));

/** @param {string} wildcard @param {string} name */
function matches(wildcard, name) {
  const escaped = wildcard.replace(/[.+^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("*", ".*").replaceAll("?", ".")}$`).test(name);
}

/** @param {[string, string][]} rules In order. A pattern that comes again takes the later place. */
const inOrder = (rules) =>
  Object.fromEntries(
    rules.filter(([key], at) => !rules.slice(at + 1).some(([later]) => later === key)),
  );

/** @param {Permissions} permissions @param {string} tool */
const rulesFor = (permissions, tool) =>
  Object.entries(permissions).flatMap(([key, rules]) =>
    matches(key, tool) ? entriesOf(rules) : [],
  );

/**
 * The agents that only plan or review. A run does not use one just because it is the default.
 * @param {Config} config @param {PluginSettings} settings
 */
export function agentsThatCannotWork({ agent = {} }, { workingAgent, planningAgents }) {
  if (agent[workingAgent]?.disable) return [];
  /** @param {string} name */
  const lacksTool = (name) =>
    ["edit", "bash"].some((tool) => {
      const [pattern, action] = rulesFor(agent[name]?.permission ?? {}, tool).at(-1) ?? [];
      return pattern === "*" && action === "deny";
    });
  const custom = Object.keys(agent).filter((name) => name !== workingAgent && lacksTool(name));
  return [...planningAgents, ...custom];
}

/**
 * Turns the user's ask rules into deny rules, for a run with nobody to ask, and gives their names.
 * The CLI's own questions, such as the one about a folder outside the project, remain.
 * @param {Config} config
 */
export function refuseQuestions({ permission, agent = {} }) {
  /** @type {{ permission: string, pattern: string }[]} */
  const changed = [];
  for (const permissions of [permission, ...Object.values(agent).map((each) => each?.permission)]) {
    for (const [key, rules] of Object.entries(permissions ?? {})) {
      const entries = entriesOf(rules);
      const asks = entries.filter(([, action]) => action === "ask");
      if (!permissions || asks.length === 0) continue;
      changed.push(...asks.map(([pattern]) => ({ permission: key, pattern })));
      // Denying "*" would hide the tool, and the caller would never hear that the model wanted it.
      permissions[key] = inOrder(
        entries.map(([pattern, action]) =>
          action === "ask" ? [pattern === "*" ? "**" : pattern, "deny"] : [pattern, action],
        ),
      );
    }
  }
  return changed;
}

/**
 * The rules of a restricted run's agent: only its tools, and for those, the user's own rules.
 * @param {Config} config @param {string[]} tools @param {string} usualAgent
 * @returns {Permissions}
 */
export function restrictedRules({ permission = {}, agent = {} }, tools, usualAgent) {
  const layers = [permission, agent[usualAgent]?.permission ?? {}];
  /** @type {Permissions} */
  const rules = { "*": "deny" };
  for (const tool of tools) {
    const own = layers.flatMap((layer) => rulesFor(layer, tool));
    /** @type {[string, string][]} */
    const secrets = [
      ["*.env", "deny"],
      ["*.env.*", "deny"],
    ];
    if (own.every(([, action]) => action === "allow")) secrets.push(["*.env.example", "allow"]);
    rules[tool] = inOrder([["*", "allow"], ...own, ...(tool === "read" ? secrets : [])]);
  }
  // A rule may be about only some of a server's tools.
  for (const [key, own] of layers.flatMap((layer) => Object.entries(layer))) {
    if (tools.some((tool) => matches(key, tool))) continue;
    if (tools.some((tool) => matches(tool, key))) rules[key] = own;
    // Any narrower pattern would bring a hidden tool back, and no rule sees a shell line like `> file`.
    else if (entriesOf(own).some(([, action]) => action === "deny")) rules[key] = "deny";
  }
  return rules;
}
