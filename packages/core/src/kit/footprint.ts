import { isAbsolute, join } from "node:path";
import type { Host } from "../contract/host.js";
import { words } from "./values.js";

/** The paths of these names, written as words, in a folder. A closing `/` is kept. */
export const pathsIn = (folder: string, names: string) =>
  words(names).map((name) => join(folder, name));

const xdgDefaults = {
  CONFIG: ".config",
  DATA: ".local/share",
  STATE: ".local/state",
  CACHE: ".cache",
};

/** A program's folder under the XDG conventions. */
export function xdgFolder({ env, home }: Host, kind: keyof typeof xdgDefaults, program: string) {
  const moved = env[`XDG_${kind}_HOME`] ?? "";
  return join(isAbsolute(moved) ? moved : join(home, xdgDefaults[kind]), program);
}

/** By the ids that CLIs give them: the usual variable for the key, then the hosts. */
const providers: Record<string, string> = {
  anthropic: "ANTHROPIC_API_KEY api.anthropic.com platform.claude.com console.anthropic.com",
  cerebras: "CEREBRAS_API_KEY api.cerebras.ai",
  deepseek: "DEEPSEEK_API_KEY api.deepseek.com",
  gemini: "GEMINI_API_KEY generativelanguage.googleapis.com",
  google: "GOOGLE_GENERATIVE_AI_API_KEY generativelanguage.googleapis.com",
  "github-copilot": "COPILOT_GITHUB_TOKEN *.githubcopilot.com api.github.com",
  groq: "GROQ_API_KEY api.groq.com",
  kilo: "KILO_API_KEY api.kilo.ai",
  mistral: "MISTRAL_API_KEY api.mistral.ai",
  openai: "OPENAI_API_KEY api.openai.com",
  "openai-codex": "CODEX_API_KEY chatgpt.com auth.openai.com",
  opencode: "OPENCODE_API_KEY opencode.ai",
  openrouter: "OPENROUTER_API_KEY openrouter.ai",
  xai: "XAI_API_KEY api.x.ai",
};

const rowOf = (id: string) => (Object.hasOwn(providers, id) ? words(providers[id] ?? "") : []);

/** The well-known providers whose key is in the environment. */
export const knownProviders = ({ env }: Host) =>
  Object.keys(providers).filter((id) => env[rowOf(id)[0] ?? ""]);

/** The variables that hold these providers' keys. */
export const providerVariables = (ids: string[]) => ids.flatMap((id) => rowOf(id).slice(0, 1));

/** Where a provider is: at the URL that the user gave it, or else where it usually is. */
export function providerUrls(id: string, given?: unknown): string[] {
  if (typeof given === "string" && given) return [given];
  const [, ...hosts] = id === "ollama" ? ["", "http://localhost:11434"] : rowOf(id);
  return hosts.map((host) => (host.includes("//") ? host : `https://${host}`));
}
