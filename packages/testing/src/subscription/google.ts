import { fieldsOf, parseJson } from "@anyagent/core/adapter";
import { inSeconds, jwt, type Provider, randomText, user } from "./provider.js";

const codeAssist = "cloudcode-pa.googleapis.com/v1internal";
const scope = "https://www.googleapis.com/auth/cloud-platform";

const failure = (code: number, status: string, message: string, details?: object[]) => ({
  status: code,
  body: { error: { code, message, status, details } },
});

function exhausted(resetsAt: Date): string {
  const seconds = inSeconds(Number(resetsAt) - Date.now());
  const wait = `${Math.floor(seconds / 3600)}h${Math.floor(seconds / 60) % 60}m${seconds % 60}s`;
  return `You have exhausted your capacity on this model. Your quota will reset after ${wait}.`;
}

const plan = {
  currentTier: { id: "standard-tier", name: "Gemini Code Assist" },
  cloudaicompanionProject: "scripted-project",
};

// The CLI passes on only the sentence, so it is Google's own.
const noPlan = {
  ineligibleTiers: [
    {
      tierId: "free-tier",
      reasonCode: "UNSUPPORTED_CLIENT",
      reasonMessage: "This client is no longer supported for Gemini Code Assist for individuals.",
    },
  ],
};

/** A Google sign-in to Code Assist. */
export const google: Provider = {
  hosts: ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com"],
  refreshAddresses: ["oauth2.googleapis.com/token"],
  // Google's own client library keeps the first refresh token, whatever a reply holds.
  rotates: false,
  newTokens: (expiresAt) => ({
    access: `ya29.${randomText(120)}`,
    refresh: `1//${randomText(75)}`,
    id: jwt({ iss: "https://accounts.google.com", email: user.email }, expiresAt),
  }),
  grant: { scope },
  badRefresh: () => ({
    status: 400,
    body: { error: "invalid_grant", error_description: "Token has been expired or revoked." },
  }),
  badAccess: failure(401, "UNAUTHENTICATED", "Request had invalid authentication credentials."),
  limitReached: ({ resetsAt }) =>
    failure(429, "RESOURCE_EXHAUSTED", exhausted(resetsAt), [
      {
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        reason: "QUOTA_EXHAUSTED",
        domain: "cloudcode-pa.googleapis.com",
        metadata: { quotaResetTimeStamp: resetsAt.toISOString() },
      },
    ]),
  // Code Assist is the Gemini API in an envelope.
  completion(address, body) {
    const method = ["streamGenerateContent", "generateContent"].find(
      (name) => address === `${codeAssist}:${name}`,
    );
    if (!method) return undefined;
    const { model, request = {} } = fieldsOf(parseJson(body));
    return {
      path: `/v1beta/models/${model}:${method}`,
      body: JSON.stringify(request),
      wrap: (response) => ({ response }),
    };
  },
  pages: ({ isIneligible }) => ({
    "oauth2.googleapis.com/tokeninfo": { scope, expires_in: 3600 },
    "www.googleapis.com/oauth2/v2/userinfo": { email: user.email },
    [`${codeAssist}:loadCodeAssist`]: isIneligible ? noPlan : plan,
    [`${codeAssist}:onboardUser`]: { done: true, response: {} },
    [`${codeAssist}:retrieveUserQuota`]: { buckets: [] },
    [`${codeAssist}:listExperiments`]: {},
  }),
};
