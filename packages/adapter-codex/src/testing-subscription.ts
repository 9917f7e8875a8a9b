import { join } from "node:path";
import type { SubscriptionWiring } from "@anyagent/core/adapter";

/** Codex on a ChatGPT plan. */
export const subscription: SubscriptionWiring = {
  provider: "chatgpt",
  file: ".codex/auth.json",
  content: ({ access, refresh, id, accountId }) => ({
    auth_mode: "chatgpt",
    OPENAI_API_KEY: null,
    tokens: { id_token: id, access_token: access, refresh_token: refresh, account_id: accountId },
    last_refresh: new Date().toISOString(),
  }),
  refreshTokenAt: ["tokens", "refresh_token"],
  setup: ({ home }) => ({
    env: { ...(process.platform === "win32" && { CODEX_HOME: join(home, ".codex") }) },
    files: {
      ".codex/config.toml": `model = "scripted-model"
features = { plugins = false, apps = false }
analytics.enabled = false
`,
    },
  }),
};
