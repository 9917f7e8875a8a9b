import { cline } from "@anyagent/adapter-cline";
import { codex } from "@anyagent/adapter-codex";
import { continueCli } from "@anyagent/adapter-continue";
import { copilot } from "@anyagent/adapter-copilot";
import { geminiCli } from "@anyagent/adapter-gemini-cli";
import { goose } from "@anyagent/adapter-goose";
import { kiloCode } from "@anyagent/adapter-kilo-code";
import { openclaw } from "@anyagent/adapter-openclaw";
import { opencode } from "@anyagent/adapter-opencode";
import { pi } from "@anyagent/adapter-pi";
import { qwenCode } from "@anyagent/adapter-qwen-code";
import { bedrockFootprint, instructionsAbove } from "@anyagent/core/adapter";
import { describe, expect, test } from "vitest";
import { stringifyFile } from "../src/settings/formats.js";

/** A machine with these files in its home, `/h`. An object is written in its file's format. */
function hostWith(given = {}, env = {}, links = {}) {
  const files = new Map(
    Object.entries(given).map(([name, value]) => [
      `/h/${name}`,
      typeof value === "string" ? value : stringifyFile(name, value),
    ]),
  );
  const under = (folder) => [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
  const exists = (path) => files.has(path) || under(path).length > 0;
  return {
    ...{ platform: "linux", home: "/h", cwd: "/h/work/app", env, exists },
    ancestors: ["/h/work/app", "/h/work", "/h", "/"],
    readText: (path) => files.get(path),
    list: (folder) => [
      ...new Set(under(folder).map((path) => path.slice(folder.length).split("/")[1])),
    ],
    realPath: (path) => links[path] ?? (exists(path) ? path : undefined),
  };
}

const footprintOf = (adapter, files, env) => adapter().footprint(hostWith(files, env));
const hostsIn = (urls = []) => [...new Set(urls.map((url) => new URL(url).host))].sort().join(" ");

const oauth = { type: "oauth", access: "a", refresh: "r", expires: 1 };
const codexConfig = ".codex/config.toml";
const ocConfig = ".config/opencode/opencode.json";
const ocAuth = ".local/share/opencode/auth.json";
const piAuth = ".pi/agent/auth.json";
const gooseConfig = ".config/goose/config.yaml";
const geminiOn = (selectedType) => ({
  ".gemini/settings.json": { security: { auth: { selectedType } } },
});
const clineOn = (provider, settings) => ({
  ".cline/data/settings/providers.json": {
    lastUsedProvider: provider,
    providers: { [provider]: { settings } },
  },
});
const bearer = { AWS_BEARER_TOKEN_BEDROCK: "k", AWS_REGION: "eu-west-1" };
const bedrock =
  "bedrock-mantle.eu-west-1.api.aws bedrock-runtime.eu-west-1.amazonaws.com bedrock.eu-west-1.amazonaws.com";
const gemini = "generativelanguage.googleapis.com";

test("opencode's config may have a placeholder outside a string", () => {
  const options = '{ "baseURL": "https://a.test/v1", "timeout": {env:WAIT} }';
  const config = `{ "model": "a/b", "provider": { "a": { "options": ${options} } } }`;
  const { providers } = footprintOf(opencode, { [ocConfig]: config }, { WAIT: "5" });
  expect(hostsIn(providers)).toBe("a.test");
});

describe("the hosts that get the key, and those that would refresh it", () => {
  test.each([
    [
      "Codex on a plan",
      codex,
      { ".codex/auth.json": { tokens: {} } },
      {},
      "*.chatgpt.com api.openai.com chatgpt.com",
      "auth.openai.com",
    ],
    [
      "Codex with a URL in a comment and in a prompt",
      codex,
      {
        [codexConfig]: `developer_instructions = """\nbase_url = "https://a.test"\n"""\nmodel_provider = 'own' # base_url = "https://b.test"\n[model_providers.own]\n"base_url" = 'https://own.test/v1'\n`,
      },
      {},
      "own.test",
    ],
    [
      "Codex with a Bedrock key",
      codex,
      { [codexConfig]: { model_provider: "amazon-bedrock" } },
      bearer,
      bedrock,
    ],
    [
      "Codex on Ollama",
      codex,
      { [codexConfig]: { model_provider: "ollama" } },
      {},
      "localhost:11434",
    ],
    [
      "Gemini CLI signed in by a variable",
      geminiCli,
      {},
      { GOOGLE_GENAI_USE_GCA: "true" },
      "cloudcode-pa.googleapis.com oauth2.googleapis.com",
    ],
    [
      "Gemini CLI with switches that are off",
      geminiCli,
      {},
      { GOOGLE_GENAI_USE_GCA: "1", GOOGLE_GENAI_USE_VERTEXAI: "false" },
      gemini,
    ],
    [
      "Gemini CLI whose settings outrank a switch",
      geminiCli,
      geminiOn("gemini-api-key"),
      { GEMINI_API_KEY: "k", GOOGLE_GENAI_USE_VERTEXAI: "true" },
      gemini,
    ],
    [
      "Gemini CLI with a Vertex key in ~/.env",
      geminiCli,
      {
        ...geminiOn("vertex-ai"),
        ".env": "export GOOGLE_CLOUD_LOCATION='eu' # Ours\nGOOGLE_API_KEY=k",
      },
      {},
      "aiplatform.eu.rep.googleapis.com aiplatform.googleapis.com",
    ],
    [
      "Gemini CLI in a project that names a URL",
      geminiCli,
      { "work/app/.env": "GOOGLE_GEMINI_BASE_URL=https://a.test" },
      {},
      gemini,
    ],
    [
      "Copilot on GitHub Enterprise",
      copilot,
      {},
      { GH_HOST: "acme.ghe.com" },
      "*.acme.ghe.com *.githubcopilot.com acme.ghe.com",
    ],
    ["opencode with nothing set up", opencode, {}, {}, "opencode.ai"],
    [
      "opencode on a coding plan",
      opencode,
      { [ocAuth]: { "zai-coding-plan": { type: "api" } } },
      {},
      "api.z.ai",
    ],
    [
      "opencode signed in twice",
      opencode,
      { [ocAuth]: { openai: oauth, xai: oauth } },
      {},
      "*.chatgpt.com api.x.ai chatgpt.com",
      "auth.openai.com auth.x.ai",
    ],
    [
      "opencode on GitHub Enterprise",
      opencode,
      { [ocAuth]: { "github-copilot": { ...oauth, enterpriseUrl: "https://acme.ghe.com/" } } },
      {},
      "*.acme.ghe.com *.githubcopilot.com acme.ghe.com",
    ],
    [
      "opencode with a URL in a variable",
      opencode,
      { [ocConfig]: { provider: { openai: { options: { baseURL: "{env:LLM}/v1" } } } } },
      { LLM: "https://own.test", OPENAI_API_KEY: "k" },
      "own.test",
    ],
    [
      "opencode behind a gateway",
      opencode,
      {},
      { ANTHROPIC_BASE_URL: "https://own.test", ANTHROPIC_API_KEY: "k" },
      "own.test",
    ],
    [
      "Kilo Code by its catalogue, beside a token that is for something else",
      kiloCode,
      {
        ".cache/kilo/models.json": {
          new: { env: ["NEW_API_KEY"], api: "https://new.test" },
          "github-copilot": { env: ["GITHUB_TOKEN"], api: "https://api.githubcopilot.com" },
        },
      },
      { NEW_API_KEY: "k", GITHUB_TOKEN: "t" },
      "new.test",
    ],
    [
      "Pi on two plans",
      pi,
      { [piAuth]: { "kimi-coding": oauth, "opencode-go": { key: "k" } } },
      { HF_TOKEN: "t", AWS_PROFILE: "p" },
      "api.kimi.com opencode.ai",
      "auth.kimi.com",
    ],
    [
      "Pi on Azure",
      pi,
      {},
      { AZURE_OPENAI_API_KEY: "k", AZURE_OPENAI_RESOURCE_NAME: "acme" },
      "acme.openai.azure.com",
    ],
    [
      "goose with a folded value",
      goose,
      { [gooseConfig]: "GOOSE_PROVIDER: openai\nOPENAI_HOST: >-\n  https://own.test\n" },
      {},
      "own.test",
    ],
    [
      "goose on a plan",
      goose,
      { [gooseConfig]: { GOOSE_PROVIDER: "chatgpt_codex" } },
      {},
      "*.chatgpt.com chatgpt.com",
      "auth.openai.com",
    ],
    [
      "Qwen Code with a URL in its .env",
      qwenCode,
      { ".qwen/.env": 'OPENAI_BASE_URL = "https://own.test/v1"' },
      {},
      "own.test",
    ],
    [
      "Qwen Code signed in",
      qwenCode,
      { ".qwen/settings.json": { security: { auth: { selectedType: "qwen-oauth" } } } },
      {},
      "dashscope.aliyuncs.com portal.qwen.ai",
      "chat.qwen.ai",
    ],
    [
      "Continue with one model at a URL",
      continueCli,
      {
        ".continue/config.yaml": {
          models: [{ provider: "openai", apiBase: "https://own.test" }, { provider: "mistral" }],
        },
      },
      {},
      "api.mistral.ai own.test",
      "api.workos.com",
    ],
    [
      "Cline on a plan",
      cline,
      clineOn("openai-codex", { auth: { accessToken: "a" } }),
      {},
      "*.chatgpt.com chatgpt.com",
      "auth.openai.com",
    ],
    [
      "OpenClaw with a key in its .env",
      openclaw,
      { ".openclaw/.env": "GROQ_API_KEY=k" },
      {},
      "api.groq.com",
    ],
  ])("%s", (_name, adapter, files, env, hosts, refresh = "") => {
    const { providers, refreshUrls, exposures = [] } = footprintOf(adapter, files, env);
    expect([hostsIn(providers), hostsIn(refreshUrls), exposures]).toEqual([hosts, refresh, []]);
  });
});

describe("what the caller must list", () => {
  const aws = { ".aws/credentials": "[work]" };
  const google = ".config/gcloud/application_default_credentials.json";
  const store = ".gemini/gemini-credentials.json";
  test.each([
    ["Codex", codex, { ...aws, [codexConfig]: { model_provider: "amazon-bedrock" } }, ".aws"],
    [
      "Pi",
      pi,
      { ...aws, ".pi/agent/settings.json": { defaultProvider: "amazon-bedrock" } },
      ".aws",
    ],
    ["opencode", opencode, { [google]: {}, [ocConfig]: { model: "google-vertex/gemini" } }, google],
    ["goose", goose, { ...aws, [gooseConfig]: { GOOSE_PROVIDER: "aws_bedrock" } }, ".aws"],
    ["goose on Azure", goose, { [gooseConfig]: { GOOSE_PROVIDER: "azure_openai" } }, ".azure"],
    ["Cline", cline, { ...aws, ...clineOn("bedrock", {}) }, ".aws"],
    ["Gemini CLI on Vertex", geminiCli, { [google]: {}, ...geminiOn("vertex-ai") }, google],
    [
      "Gemini CLI with a saved key",
      geminiCli,
      { [store]: "x", ...geminiOn("gemini-api-key") },
      store,
    ],
  ])("%s", (_name, adapter, files, path) => {
    const { exposures, settings } = footprintOf(adapter, files);
    expect(exposures.flatMap(({ read }) => read)).toEqual([`/h/${path}`]);
    expect(settings).not.toContain(`/h/${path}`);
  });

  test("nothing, for a cloud that is not the default", () => {
    const config = { model: "groq/llama", provider: { "amazon-bedrock": {} } };
    expect(footprintOf(opencode, { ...aws, [ocConfig]: config }).exposures).toEqual([]);
  });

  test("AWS keys by name, and a profile's folder with the hosts that give its role", () => {
    const on = (files, env) => bedrockFootprint(hostWith(files), (name) => env[name]);
    const keys = { AWS_ACCESS_KEY_ID: "a", AWS_SECRET_ACCESS_KEY: "s" };
    expect(on(aws, keys).exposures).toMatchObject([{ read: [], env: Object.keys(keys) }]);
    const config = "[profile work]\nregion = eu-west-1\n[sso-session s]\nsso_region = us-west-2\n";
    const hosts = hostsIn(on({ ".aws/config": config }, { AWS_PROFILE: "work" }).providers);
    for (const name of ["bedrock-runtime.eu-west-1", "sts.eu-west-1", "portal.sso.us-west-2"])
      expect(hosts).toContain(`${name}.amazonaws.com`);
    expect(on({}, {}).exposures[0].otherwise).toContain("aws configure export-credentials");
  });
});

test.each([
  ["Codex", codex, { [codexConfig]: { cli_auth_credentials_store: "keyring" } }, "CODEX_API_KEY"],
  [
    "Copilot",
    copilot,
    { ".copilot/config.json": { lastLoggedInUser: { login: "me" } } },
    "COPILOT_GITHUB_TOKEN",
  ],
  ["Gemini CLI", geminiCli, geminiOn("gemini-api-key"), "GEMINI_API_KEY"],
  ["goose", goose, { [gooseConfig]: { GOOSE_PROVIDER: "anthropic" } }, "ANTHROPIC_API_KEY"],
])(
  "%s with a key in the keyring is refused, until the variable in the advice is set",
  (_name, adapter, files, variable) => {
    expect(() => footprintOf(adapter, files)).toThrow(
      new RegExp(`key(ring|chain).*Set ${variable}`),
    );
    expect(footprintOf(adapter, files, { [variable]: "k" }).variables).not.toEqual([]);
  },
);

test("a shared .env file gives a CLI only its own variables", () => {
  const { settings } = footprintOf(geminiCli, { ".env": "GEMINI_API_KEY=k\nDATABASE=secret\n" });
  expect(settings).toContainEqual({ path: "/h/.env", text: "GEMINI_API_KEY=k\n" });
});

test("instructions above the project are neither the repository's, nor a link to another kind of file", () => {
  const files = { "work/.git/HEAD": "", "work/AGENTS.md": "", "AGENTS.md": "", "CLAUDE.md": "" };
  const host = hostWith(files, {}, { "/h/CLAUDE.md": "/h/.ssh/id" });
  expect(instructionsAbove(host, ["AGENTS.md", "CLAUDE.md"])).toEqual(["/h/AGENTS.md"]);
});
