// Which parts of a setting may be secret. Where secrets are at home, as among a server's variables
// and headers, a value must look harmless to stay. Elsewhere its name or its shape gives it away.
import { existsSync } from "node:fs";

/** Where a value stands. */
export interface Spot {
  /** Its field, its variable, or the flag before it. */
  name: string;
  /** Its name is the user's own choice, and so says nothing for certain. */
  isUnknown?: boolean;
}

/** Gives what stands in for a secret. `header` is the one that it belongs in, if that is known. */
export type Hide = (secret: string, use?: { inUrl?: boolean; header?: string }) => string;

const keyWords =
  "key|token|secret|passw(?:or)?d|passphrase|credentials?|authorization|cookie|bearer";
const shortKeyWords = "pass|pwd|pat|auth|access|refresh";
const secretEnding = new RegExp(`(${keyWords}|(^|[_-])(${shortKeyWords}))$`, "i");
/** These also name things such as a keyboard's key, or a level of access. */
const vagueName = /^(key|auth|access|refresh)$|(hot|sort|cache|public)_?key$/i;
const harmlessEnding =
  /(level|mode|env|region|location|model|version|lang|format|type|timeout|port|host|hostname|dir|path|options|user|username|email|name|profile|project|agent)$/i;
const identifierEnding =
  /(id|hash|sha\d*|commit|ref|revision|digest|fingerprint|model|version)s?$/i;

export const isKeyName = (name: string) => /^[\w.-]+$/.test(name) && secretEnding.test(name);

/** It names a key and then says which, as `AWS_BEARER_TOKEN_BEDROCK` does, or else says something about one. */
const isKeyKind = (name: string) =>
  /^[\w.-]+$/.test(name) &&
  /(^|[_-])(api_?key|token|secret|password)[_-]/i.test(name.replace(/([a-z])([A-Z])/g, "$1_$2")) &&
  !harmlessEnding.test(name) &&
  !/(helper|command|cmd|file|store|storage|method|source|header|var|id|ms|limit|url)s?$/i.test(
    name,
  );

const isSwitch = (text: string) => /^(|true|false|null|none|allow|deny|ask|on|off|\d)$/i.test(text);

/** A word, a number, a region, a media type or a keyboard shortcut. */
const isPlain = (text: string) =>
  /^([a-z]{1,12}|[A-Z][a-z]{1,11}|[A-Z]{1,8}|v?\d{1,7}(\.\d+)*[a-z]{0,2}|[a-z]+-[a-z]+-?\d|[a-z]+(\/[a-z+-]+|(\+[a-z]+)+))$/.test(
    text,
  );

/** It has a long run of letters and digits that nobody would type. */
const isOpaque = (text: string) =>
  [...text.matchAll(/[A-Za-z\d]{20,}/g)].some(([run]) => /\d/.test(run) && /[a-z]/i.test(run));

const isUuid = (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

const isPath = (text: string) =>
  /^(~|\.\.?|\$\{?\w+\}?)\//.test(text) ||
  (text.startsWith("/") && (existsSync(text) || /^[/a-z\d._: -]+$/.test(text)));

/** `$NAME`, `${NAME}`, `{env:NAME}` and `${{ secrets.NAME }}`. */
export const references =
  /\$\{\{\s*secrets\.(\w+)\s*\}\}|\$?\{env:(\w+)\}|\$\{(\w+)(?::?-[^}]*)?\}|\$([A-Z_][A-Z\d_]*)\b/g;

const isReference = (text: string) =>
  /^\{file:[^}]+\}$/.test(text) || text.replace(references, "") === "";

const knownKey =
  /\b(sk-[\w-]{16,}|[sr]k_(live|test)_\w{16,}|AIza[\w-]{30,}|ya29\.[\w.-]{16,}|gh[opsur]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|(npm|hf)_[A-Za-z\d]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END [A-Z ]+-----/g;
const afterScheme = /\b((?:Bearer|Basic) +)([\w.~+/=-]{8,})/g;
const keyName = String.raw`[\w.-]{0,80}(?:${keyWords}|${shortKeyWords})`;
const afterName = new RegExp(
  String.raw`(?<![\w.-])(${keyName})(["']?(?:=|: *| += +)["']?)([^\s"'&;|,(){}<>]+)`,
  "gi",
);
const afterFlag = new RegExp(
  String.raw`(?<!\S)(--${keyName})( +["']?)([^\s"'&;|-][^\s"'&;|]*)`,
  "gi",
);
/** After `curl -u NAME:` or `sshpass -p`. */
const inCommand =
  /(\bcurl\b[^;|&]{0,200} (?:-u|--user) +["']?[^\s:]{1,80}:|\bsshpass +-p *["']?)([^\s"'$][^\s"']*)/g;
/** A proxy may be written with no scheme: `NAME:PASSWORD@HOST:PORT`. */
const inAddress = /^([\w.-]+:)([^\s/]+)(?=@[\w.-]+:\d+$)/;
const url = /\b[a-z][a-z\d+]{1,20}:\/\/[^\s"'<>]+/gi;

function withoutSecretsInUrl(text: string, hide: Hide): string {
  const inUrl = (secret: string) => (isReference(secret) ? secret : hide(secret, { inUrl: true }));
  const [, start = "", login, host = "", rest = ""] =
    /^(.*?:\/\/)(?:([^/]*)@)?([^/?#]*)(.*)$/s.exec(text) ?? [];
  const hiddenLogin = login?.replace(/^([^:]*:)?(.+)$/s, (all, user = "", secret: string) =>
    !user && isPlain(secret) ? all : user + inUrl(secret),
  );
  const hiddenRest = rest.replace(/([/?&])(?:([\w.-]+)=)?([^/?&#]+)/g, (all, sign, name, value) => {
    const isSecret = isOpaque(value) || isUuid(value) || (name && isKeyName(name));
    return isSecret ? `${sign}${name ? `${name}=` : ""}${inUrl(value)}` : all;
  });
  return `${start}${hiddenLogin === undefined ? "" : `${hiddenLogin}@`}${host}${hiddenRest}`;
}

/** For a command, or any text that is not one value. */
export function withoutSecretsInText(text: string, hide: Hide): string {
  const named = (all: string, name: string, between: string, value: string) => {
    const isSecret =
      isKeyName(name) && !vagueName.test(name) && !/^[$`]|^(Bearer|Basic)$/.test(value);
    return isSecret && !isSwitch(value) && !isPath(value) ? name + between + hide(value) : all;
  };
  const password = (_all: string, before: string, value: string) => before + hide(value);
  return text
    .replace(url, (found) => withoutSecretsInUrl(found, hide))
    .replace(afterScheme, (all, scheme, value) => (isPlain(value) ? all : scheme + hide(value)))
    .replace(inCommand, password)
    .replace(inAddress, password)
    .replace(afterName, named)
    .replace(afterFlag, named)
    .replace(knownKey, (found) => hide(found));
}

/** People keep an old key in a comment. `comment` finds those in the text's format. */
export function hasSecretInComments(text: string, comment: RegExp, hide: Hide = () => ""): boolean {
  const comments = text.match(comment)?.join("\n") ?? "";
  return withoutSecretsInText(comments, hide) !== comments;
}

function isSecret(value: string, { name, isUnknown }: Spot): boolean {
  if (isSwitch(value) || isReference(value) || isPath(value)) return false;
  if (isKeyName(name)) return !(vagueName.test(name) && isPlain(value));
  if (isKeyKind(name)) return !isPlain(value);
  if (isUnknown && !harmlessEnding.test(name)) return !isPlain(value);
  return isOpaque(value) && !/[\s@:]/.test(value) && !identifierEnding.test(name);
}

/** A value, with a stand-in for each part of it that may be secret. */
export function withoutSecrets(text: string, spot: Spot, hide: Hide): string {
  if (/HEADERS$/.test(spot.name)) {
    return text.replace(/([\w-]+)([:=] *)([^\n,]+)/g, (_all, header, between, value: string) => {
      const inHeader: Hide = (secret) => hide(secret, { header });
      return header + between + withoutSecrets(value, { name: header, isUnknown: true }, inHeader);
    });
  }
  const [, scheme = "", value = ""] = /^((?:Bearer|Basic|token) +)?(.*)$/is.exec(text) ?? [];
  const isUrl = /^[a-z][a-z\d+]*:\/\/\S+$/i.test(value);
  return !isUrl && isSecret(value, spot) ? scheme + hide(value) : withoutSecretsInText(text, hide);
}
