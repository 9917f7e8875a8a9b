import type { SubscriptionWiring } from "@anyagent/core/adapter";

/** Claude Code on a Claude plan. */
export const subscription: SubscriptionWiring = {
  provider: "claude",
  file: ".claude/.credentials.json",
  content: ({ access, refresh, expiresAt }) => ({
    claudeAiOauth: {
      accessToken: access,
      refreshToken: refresh,
      expiresAt,
      scopes: ["user:inference", "user:profile"],
      subscriptionType: "max",
    },
  }),
  refreshTokenAt: ["claudeAiOauth", "refreshToken"],
  // With non-essential traffic off, Claude would not ask for the plan's limits.
  setup: () => ({ env: { DISABLE_AUTOUPDATER: "1" } }),
};
