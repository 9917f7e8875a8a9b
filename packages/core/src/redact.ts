import type { Env, McpServer } from "./contract/options.js";

const secretName =
  /key|token|secret|passw(or)?d|passphrase|(^|_)pass(_|$)|_pwd$|credential|auth(?!or(?!i[sz]))|cookie/i;
const urlPassword = /(:\/\/[^\s/:@]{0,256}:)[^\s/@]{1,1024}@/g;

// Replacing a short value such as "1" or "true" would shred the text, and protect nothing.
const shortestSecret = 8;

/** Whether a variable's or a header's name suggests that its value is a secret. */
export const isSecretName = (name: string) => secretName.test(name);

/** A function that hides, in any text, the secrets that a run was given. */
export function redactor(env: Readonly<Env>, mcp: Record<string, McpServer> = {}) {
  return (text: string): string => {
    const named = Object.entries(env).filter(([name]) => isSecretName(name));
    const forServers = Object.values(mcp)
      .flatMap((server) => Object.values(("url" in server ? server.headers : server.env) ?? {}))
      .map((value) => value.replace(/^(Bearer|Basic) /i, ""));
    return [...named.map(([, value]) => value ?? ""), ...forServers]
      .filter((secret) => secret.length >= shortestSecret)
      .sort((a, b) => b.length - a.length)
      .reduce((clean, secret) => clean.replaceAll(secret, "[redacted]"), text)
      .replace(urlPassword, "$1[redacted]@");
  };
}
