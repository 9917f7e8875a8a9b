import {
  type Allowance,
  inSeconds,
  jwt,
  type Provider,
  randomText,
  user,
  week,
} from "./provider.js";

const plan = "plus";

const claims = {
  iss: "https://auth.openai.com",
  email: user.email,
  "https://api.openai.com/auth": {
    chatgpt_account_id: user.accountId,
    chatgpt_user_id: "user-scripted",
    chatgpt_plan_type: plan,
  },
};

const unauthorized = (code: string, message: string) => ({
  status: 401,
  body: { error: { message, type: "invalid_request_error", code } },
});

const window = ({ usedPercent, resetsAt }: Allowance, hours: number) => ({
  used_percent: usedPercent,
  limit_window_seconds: hours * 3600,
  reset_after_seconds: inSeconds(Number(resetsAt) - Date.now()),
  reset_at: inSeconds(resetsAt),
});

/** A ChatGPT plan. */
export const chatgpt: Provider = {
  hosts: ["chatgpt.com", "auth.openai.com"],
  refreshAddresses: ["auth.openai.com/oauth/token"],
  rotates: true,
  newTokens: (expiresAt) => ({
    access: jwt(claims, expiresAt),
    refresh: `rt_${randomText(32)}.${randomText(32)}`,
    id: jwt(claims, expiresAt),
  }),
  badRefresh: (isReused) =>
    isReused
      ? unauthorized("refresh_token_reused", "Your refresh token has already been used.")
      : unauthorized("refresh_token_invalidated", "Your refresh token has been invalidated."),
  badAccess: unauthorized("token_expired", "Provided authentication token is expired."),
  limitReached: ({ resetsAt }) => ({
    status: 429,
    body: {
      error: {
        type: "usage_limit_reached",
        message: "The usage limit has been reached",
        plan_type: plan,
        resets_at: inSeconds(resetsAt),
      },
    },
  }),
  completion: (address, body) =>
    address === "chatgpt.com/backend-api/codex/responses"
      ? { path: "/v1/responses", body }
      : undefined,
  pages: (allowance) => ({
    // Codex sends nothing until this has told it which host serves the account.
    "chatgpt.com/backend-api/wham/accounts/check": {
      accounts: [
        {
          id: user.accountId,
          plan_type: plan,
          structure: "personal",
          workspace_backend_origin: "https://chatgpt.com",
          account_routing_override: "NO_CONSTRAINT",
        },
      ],
      account_ordering: [user.accountId],
      default_account_id: user.accountId,
    },
    "chatgpt.com/backend-api/wham/usage": {
      plan_type: plan,
      rate_limit: {
        allowed: allowance.usedPercent < 100,
        limit_reached: allowance.usedPercent >= 100,
        primary_window: window(allowance, 5),
        secondary_window: window(week(), 7 * 24),
      },
      credits: {
        has_credits: allowance.credits === "left",
        unlimited: false,
        balance: allowance.credits === "left" ? "100" : "0",
      },
    },
  }),
};
