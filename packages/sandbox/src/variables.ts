import { words } from "@anyagent/core/adapter";

/** A test for the names that match one of these, in which `*` stands for any text. */
export function anyOf(patterns: string[]): (name: string) => boolean {
  const sources = patterns.map((each) =>
    each.replace(/\W/g, (sign) => (sign === "*" ? ".*" : `\\${sign}`)),
  );
  const pattern = new RegExp(`^(${sources.join("|")})$`);
  return (name) => pattern.test(name);
}

/** What any program or version manager may need. None of these is a secret. */
export const isEveryday = anyOf(
  words(`
  PATH HOME USER LOGNAME SHELL TMPDIR TERM TZ LANG LANGUAGE LC_* NO_COLOR CI DO_NOT_TRACK XDG_*_HOME
  GIT_AUTHOR_* GIT_COMMITTER_* JAVA_HOME GOROOT VIRTUAL_ENV CONDA_PREFIX CARGO_HOME RUSTUP_HOME
  RUSTUP_TOOLCHAIN ASDF_DIR ASDF_DATA_DIR ASDF_*_VERSION MISE_*_DIR MISE_*_VERSION NVM_DIR VOLTA_HOME
  PNPM_HOME BUN_INSTALL PYENV_ROOT PYENV_VERSION RBENV_ROOT RBENV_VERSION NODENV_ROOT NODENV_VERSION`),
);

/** Those that name the authorities to trust. The first adds to a program's own, and the others replace them. */
export const certificateVariables = words(`
  NODE_EXTRA_CA_CERTS SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO
  PIP_CERT AWS_CA_BUNDLE CARGO_HTTP_CAINFO DENO_CERT`);

/** These go to the sandbox's own proxy, which is the only way out. */
export const isNetworkVariable = (name: string) =>
  /^(npm_config_)?((https?|all|no)_)?proxy$/i.test(name) || certificateVariables.includes(name);
