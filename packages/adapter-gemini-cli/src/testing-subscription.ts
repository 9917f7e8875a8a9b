import type { SubscriptionWiring, Wiring } from "@anyagent/core/adapter";

/** Gemini CLI with a Google sign-in. `setup` gives what a home needs for one way of signing in. */
export const subscription = (
  setup: (selectedType: string) => ReturnType<Wiring["setup"]>,
): SubscriptionWiring => ({
  provider: "google",
  file: ".gemini/oauth_creds.json",
  content: ({ access, refresh, id, expiresAt }) => ({
    access_token: access,
    refresh_token: refresh,
    id_token: id,
    token_type: "Bearer",
    scope: "https://www.googleapis.com/auth/cloud-platform",
    expiry_date: expiresAt,
  }),
  refreshTokenAt: ["refresh_token"],
  setup: () => setup("oauth-personal"),
});
