import { basename, dirname, join } from "node:path";
import { expand, isInside, textAt, unique } from "../paths.js";
import { hasSecretInComments, withoutSecrets } from "../settings/harmless.js";
import { type ConfigEntry, effectiveConfig, formatConfig, parseConfig } from "./config.js";
import type { GitPlace } from "./run.js";

/** What the user's git configuration means for a sandbox. */
export interface GitSettings {
  /** The global entries, with what they include and without their credentials. */
  global: ConfigEntry[];
  /** The files that any of the configuration includes. They may not exist. */
  includes: string[];
  /** The system's and the repository's files, which git reads where they are. */
  files: string[];
  /** The files in which its `store` helper keeps logins. */
  loginFiles: string[];
  hookFolders: string[];
  /** Other files and folders that it names. */
  paths: string[];
  /** The commands of its filters, drivers and aliases. */
  commands: string[];
  /** The user's own list of files to ignore. */
  excludesFile: string;
}

const isInclude = (name: string) => /^include(if\..*)?\.path$/.test(name);
const namesPath = /^(core\.(excludes|attributes)file|init\.templatedir|commit\.template)$/;
const namesCommand = /^(filter|diff|merge|alias|lfs)\./;

/** Git's own sections for work on the disk. In any other, a value could be some service's key. */
const isKnown = (name: string) =>
  /^(add|advice|alias|am|apply|author|blame|branch|checkout|clean|color|column|commit|committer|core|credential|diff|difftool|extensions|feature|fetch|filter|format|gc|gpg|grep|gui|help|i18n|include|includeif|index|init|interactive|lfs|log|maintenance|merge|mergetool|notes|pack|pager|pretty|protocol|pull|push|rebase|receive|remote|rerere|safe|stash|status|submodule|tag|transfer|url|user)\./.test(
    name,
  );

export const withoutLogin = (text: string) => text.replace(/(\bhttps?:\/\/)[^\s/]*@/gi, "$1");

/** The entry as a sandbox may see it, if it may. */
function withoutCredentials({ name, value }: ConfigEntry): ConfigEntry[] {
  if (withoutLogin(name) !== name || name.endsWith(".extraheader")) return [];
  // A helper that is a program holds nothing. One that is written out here may print a password.
  if (name.startsWith("credential.") && /\b(echo|printf)\b/.test(value)) return [];
  const bare = withoutLogin(value);
  const spot = { name: name.slice(name.lastIndexOf(".") + 1), isUnknown: !isKnown(name) };
  const isHarmless = /^user\.signingkey$|^credential\.(.*\.)?username$/.test(name);
  return isHarmless || withoutSecrets(bare, spot, () => "") === bare ? [{ name, value: bare }] : [];
}

/** What git itself writes for a clone or a submodule, which spares a process for each of those. */
const plainLine =
  /^\s*(\[(core|(remote|branch|submodule) "[\w./-]+")\]|(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|active|worktree|fetch|remote|merge|url) = (git@)?[\w./:*+-]*)?\s*$/;

/** The text to show in a config file's place, if that holds a credential. */
export function cleanedConfig(place: GitPlace, path: string): string | undefined {
  const text = textAt(path) ?? "";
  if (text.split("\n").every((line) => plainLine.test(line))) return undefined;
  const entries = parseConfig(place, text);
  if (!entries) return "";
  const cleaned = formatConfig(entries.flatMap(withoutCredentials));
  const isSame = cleaned === formatConfig(entries) && !hasSecretInComments(text, /[#;].*/g);
  return isSame ? undefined : cleaned;
}

/** Husky's hooks are in `.husky/_`, and run the scripts one folder up. */
const hooksFolder = (path: string) => (basename(path) === "_" ? dirname(path) : path);

/** `isListed` tells the files that the caller lets the agent read as they are. */
export function gitSettings(
  place: GitPlace,
  home: string,
  isListed: (path: string) => boolean,
): GitSettings {
  const pathOf = (value: string, from = place.cwd) => expand(value, from, home);
  const entries = effectiveConfig(place).map((each) => ({ ...each, origin: pathOf(each.origin) }));
  const valuesOf = (test: RegExp) =>
    entries.flatMap(({ name, value }) => (test.test(name) ? value : []));
  const folder = join(place.env.XDG_CONFIG_HOME || join(home, ".config"), "git");
  const excludesFile = pathOf(valuesOf(/^core\.excludesfile$/).at(-1) ?? join(folder, "ignore"));
  return {
    global: entries
      .filter(({ scope, name }) => scope === "global" && !isInclude(name))
      // The sandbox has its own way out, and its own authority.
      .filter(({ name }) => !/^(https?\.(.*\.)?(proxy|sslcainfo)|trace2\..*)$/.test(name))
      .flatMap(({ origin, ...entry }) => (isListed(origin) ? entry : withoutCredentials(entry))),
    includes: entries
      .filter(({ name }) => isInclude(name))
      .map(({ value, origin }) => pathOf(value, dirname(origin))),
    files: unique(entries.flatMap(({ scope, origin }) => (scope === "global" ? [] : origin))),
    loginFiles: valuesOf(/^credential\.(.*\.)?helper$/)
      .flatMap((value) => /^store +--file[= ]+["']?([^"']+)/.exec(value)?.[1] ?? [])
      .map((path) => pathOf(path)),
    hookFolders: valuesOf(/^core\.hookspath$/)
      .map((value) => hooksFolder(pathOf(value)))
      .filter((path) => !isInside(place.cwd, path)),
    // A repository's own config may be a stranger's, so it opens nothing.
    ...fromUser(entries.filter(({ scope }) => scope === "global" || scope === "system")),
    excludesFile,
  };

  function fromUser(own: ConfigEntry[]) {
    const named = own.filter(({ name }) => namesPath.test(name) || name === "core.hookspath");
    return {
      paths: [
        ...["ignore", "attributes"].map((name) => join(folder, name)),
        ...named.map(({ value }) => pathOf(value)),
      ],
      commands: own.flatMap(({ name, value }) => (namesCommand.test(name) ? value : [])),
    };
  }
}
