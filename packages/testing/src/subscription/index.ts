import { chmodSync, existsSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson, type SubscriptionWiring, stringOf, valueAt } from "@anyagent/core/adapter";
import { addFiles } from "../files.js";
import { Account } from "./account.js";
import { chatgpt } from "./chatgpt.js";
import { claude } from "./claude.js";
import { google } from "./google.js";
import type { Answer } from "./provider.js";
import { type ProviderRequest, startProxy } from "./proxy.js";
import { relay } from "./relay.js";

/** How a stand-in for a subscription starts out. */
export interface SubscriptionOptions {
  /** How long the first access token lasts. Below zero, it has expired. Default: an hour. */
  expiresInMs?: number;
  /** How long each later one lasts. Default: an hour. */
  renewedForMs?: number;
  /** A pause between spending a refresh token and replying. Default: none. */
  refreshDelayMs?: number;
  /** How much of the plan's five hours is used. At 100, the model refuses. Default: 25. */
  usedPercent?: number;
  /** Paid use beyond a Claude or ChatGPT plan. While some is `left`, the model never refuses. */
  credits?: "left" | "spent";
  /** Google accepts the sign-in but serves no plan for it, as for a personal account. */
  isIneligible?: boolean;
}

/** A stand-in for a subscription's provider. It forwards nothing, except to the scripted model. */
export interface Subscription {
  /** The path of the user's sign-in file. */
  readonly file: string;
  /** How many refreshes were granted. */
  readonly refreshes: number;
  /** How many were refused for a spent refresh token. Google's are never spent. */
  readonly reuses: number;
  /** Every access, refresh and OpenID token so far. */
  readonly tokens: readonly string[];
  /** What the provider was asked, in order. */
  readonly requests: readonly ProviderRequest[];
  /** As in the options. Set it to change the plan's state. */
  usedPercent: number;
  /** When the five hours end. */
  readonly resetsAt: Date;
  /** Rejects the access tokens so far, whatever their expiry. The refresh token still works. */
  revoke(): void;
  /** Rejects the refresh token too, as when the user ends the sign-in on the provider's site. */
  signOut(): void;
  /** Whether the user's file holds a refresh token that works. Asking does not spend it. */
  isSignedIn(): boolean;
}

const providers = { claude, chatgpt, google };
const hourMs = 3_600_000;
const notFound: Answer = { status: 404, body: { error: { message: "Not found" } } };

const refreshTokenIn = (body: string) =>
  stringOf(valueAt(parseJson(body), "refresh_token")) ??
  new URLSearchParams(body).get("refresh_token") ??
  "";

function send(outgoing: ServerResponse, { status, body, headers }: Answer): void {
  outgoing.writeHead(status, { "content-type": "application/json", ...headers });
  outgoing.end(JSON.stringify(body));
}

/** Signs a home in, and answers for its provider. `env` leads a CLI there. */
export async function startSubscription(
  wiring: SubscriptionWiring,
  options: SubscriptionOptions,
  modelUrl: string,
  home: string,
) {
  const { expiresInMs = hourMs, renewedForMs = hourMs, refreshDelayMs = 0 } = options;
  const provider = providers[wiring.provider];
  const account = new Account(provider);
  const resetsAt = new Date(Date.now() + 2 * hourMs);
  const file = join(home, wiring.file);
  addFiles(home, { [wiring.file]: JSON.stringify(wiring.content(account.issue(expiresInMs))) });
  chmodSync(file, 0o600);

  async function serve(request: ProviderRequest, outgoing: ServerResponse) {
    const address = request.host + request.path.replace(/\?.*/, "");
    if (provider.refreshAddresses.includes(address)) {
      const answer = account.refresh(refreshTokenIn(request.body), renewedForMs);
      await sleep(refreshDelayMs, undefined, { ref: false });
      return send(outgoing, answer);
    }
    const allowance = { ...options, usedPercent: subscription.usedPercent, resetsAt };
    const completion = provider.completion(address, request.body);
    const page = provider.pages(allowance)[address];
    const token = stringOf(request.headers.authorization)?.replace(/^Bearer /i, "");
    // A CLI may refresh on a 401 from a page that is not served here.
    if (token === undefined && !completion && !page) return send(outgoing, notFound);
    if (!account.accepts(token)) return send(outgoing, provider.badAccess);
    if (!completion) return send(outgoing, page ? { status: 200, body: page } : notFound);
    if (allowance.usedPercent >= 100 && allowance.credits !== "left")
      return send(outgoing, provider.limitReached(allowance));
    return relay(modelUrl, completion, request, outgoing);
  }

  const { requests, env, close } = await startProxy(provider.hosts, home, serve);
  const saved = () => (existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined);
  const subscription: Subscription = {
    file,
    get refreshes() {
      return account.refreshes;
    },
    get reuses() {
      return account.reuses;
    },
    tokens: account.tokens,
    requests,
    usedPercent: options.usedPercent ?? 25,
    resetsAt,
    revoke: () => account.revokeAccess(),
    signOut: () => account.signOut(),
    isSignedIn: () => account.canRefresh(valueAt(saved(), ...wiring.refreshTokenAt)),
  };
  return { subscription, env, close };
}
