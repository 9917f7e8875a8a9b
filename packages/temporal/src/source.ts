/** Git's other transports, such as `ext::`, run a command that the address names. */
export const gitProtocols = ["https", "http", "ssh", "git", "file"];

const url = /^([a-z]+):\/\/(?:([^/]*)@)?([^/]*)/;
const hostAndPort = /^(\w[\w.-]*|\[[\dA-Fa-f:.]+\])(:\d+)?$/;
const scpLike = /^(\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/)[^@]+$/;
const absolutePath = /^(\/|[A-Za-z]:[\\/])/;

function repoProblem(repo: unknown): string | undefined {
  const shapes = `"repo" must be a URL (${gitProtocols.join(", ")}), user@host:path or an absolute path.`;
  if (typeof repo !== "string" || /\p{Cc}/u.test(repo)) return shapes;
  const [, protocol, user, host = ""] = url.exec(repo) ?? [];
  if (!protocol) return absolutePath.test(repo) || scpLike.test(repo) ? undefined : shapes;
  // Over HTTP, a user's name alone is often a token.
  const isPlainUser = user === undefined || (protocol === "ssh" && /^\w[\w.-]*$/.test(user));
  if (!isPlainUser || /[?#]/.test(repo)) {
    return '"repo" may hold no credentials and no query, since it is stored. Give the workers an SSH key or a git credential helper.';
  }
  const isHost = protocol === "file" ? host === "" : hostAndPort.test(host);
  return gitProtocols.includes(protocol) && isHost ? undefined : shapes;
}

function refProblem(ref: unknown): string | undefined {
  // To `git fetch`, a leading "+", a ":" and a "*" would make it a refspec.
  const isName =
    typeof ref === "string" && /^(?![-+])(?!.*(\.\.|@\{))[^\p{Cc} ~^:?*[\\]+$/u.test(ref);
  return ref === undefined || isName
    ? undefined
    : '"ref" must be the name of a branch, a tag or a commit, and may not start with "-".';
}

/** Why git may not be given these. It never quotes them, since they may hold a secret. */
export const sourceProblem = ({ repo, ref }: { repo?: unknown; ref?: unknown }) =>
  repoProblem(repo) ?? refProblem(ref);
