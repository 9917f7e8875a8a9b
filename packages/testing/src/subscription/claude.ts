import { type Allowance, inSeconds, type Provider, randomText, user, week } from "./provider.js";

const failure = (type: string, message: string) => ({ type: "error", error: { type, message } });

const window = ({ usedPercent, resetsAt }: Allowance) => ({
  utilization: usedPercent,
  resets_at: resetsAt.toISOString(),
});

function extraUsage({ credits }: Allowance) {
  const used = credits === "spent" ? 100 : 0;
  return {
    is_enabled: Boolean(credits),
    monthly_limit: 100,
    used_credits: used,
    utilization: used,
  };
}

/** A Claude plan. */
export const claude: Provider = {
  hosts: ["api.anthropic.com", "platform.claude.com"],
  refreshAddresses: ["platform.claude.com/v1/oauth/token"],
  rotates: true,
  newTokens: () => ({
    access: `sk-ant-oat01-${randomText(69)}AA`,
    refresh: `sk-ant-ort01-${randomText(69)}AA`,
  }),
  grant: { scope: "user:inference user:profile" },
  badRefresh: () => ({
    status: 400,
    body: { error: "invalid_grant", error_description: "Refresh token not found or invalid" },
  }),
  badAccess: { status: 401, body: failure("authentication_error", "OAuth token has expired.") },
  limitReached: ({ resetsAt, credits }) => ({
    status: 429,
    body: failure("rate_limit_error", "This request would exceed your account's rate limit."),
    headers: {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
      "anthropic-ratelimit-unified-reset": String(inSeconds(resetsAt)),
      ...(credits && {
        "anthropic-ratelimit-unified-overage-status": "rejected",
        "anthropic-ratelimit-unified-overage-disabled-reason": "org_level_disabled_until",
      }),
    },
  }),
  completion: (address, body) =>
    address === "api.anthropic.com/v1/messages" ? { path: "/v1/messages", body } : undefined,
  pages: (allowance) => ({
    "api.anthropic.com/api/oauth/usage": {
      five_hour: window(allowance),
      seven_day: window(week()),
      extra_usage: extraUsage(allowance),
    },
    "api.anthropic.com/api/oauth/profile": {
      account: { uuid: user.accountId, email: user.email },
      organization: { uuid: user.accountId, organization_type: "claude_max" },
    },
  }),
};
