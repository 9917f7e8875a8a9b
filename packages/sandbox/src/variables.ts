import { words } from "@anyagent/core/adapter";
import type { SandboxOrder } from "@anyagent/core/internal";

/** What any program may need. None of these is a secret. */
const everyday = words(`
  PATH HOME USER LOGNAME SHELL TMPDIR TERM TZ LANG LANGUAGE LC_* NO_COLOR CI DO_NOT_TRACK XDG_*_HOME
  GIT_AUTHOR_* GIT_COMMITTER_* JAVA_HOME GOROOT VIRTUAL_ENV`);

export const certificateVariables = words(
  "NODE_EXTRA_CA_CERTS SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE",
);

/** The only way out is the sandbox's own proxy, which goes through the user's. */
export const isProxyVariable = (name: string) =>
  /^(npm_config_)?((https?|all|no)_)?proxy$/i.test(name);

/** A test for the names that match one of these, in which `*` stands for any text. */
export function anyOf(patterns: string[]): (name: string) => boolean {
  const sources = patterns.map((each) =>
    each.replace(/\W/g, (sign) => (sign === "*" ? ".*" : `\\${sign}`)),
  );
  const pattern = new RegExp(`^(${sources.join("|")})$`);
  return (name) => pattern.test(name);
}

/** The variables that get into the sandbox. `named` are those that the CLI's settings ask for. */
export function variablesFor({ env, givenEnv, rules, footprint }: SandboxOrder, named: string[]) {
  const { variables = [] } = footprint;
  const isNeeded = anyOf([...everyday, ...certificateVariables, ...variables, ...named]);
  const isGiven = (name: string) => Object.hasOwn(givenEnv, name) || rules.env?.includes(name);
  const entries = Object.entries(env).filter(([name]) => isNeeded(name) || isGiven(name));
  return Object.fromEntries(entries.filter(([name]) => !isProxyVariable(name)));
}
