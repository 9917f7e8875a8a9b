import type { SignInTokens } from "@anyagent/core/adapter";
import { type Answer, inSeconds, type Provider, user } from "./provider.js";

/** The tokens that a provider has given one user, and which of them still work. */
export class Account {
  readonly tokens: string[] = [];
  refreshes = 0;
  reuses = 0;
  readonly #provider: Provider;
  readonly #expiries = new Map<string, number>();
  #refreshToken?: string;
  #isSignedOut = false;

  constructor(provider: Provider) {
    this.#provider = provider;
  }

  issue(lifetimeMs: number): SignInTokens {
    const expiresAt = Date.now() + lifetimeMs;
    const { access, id, refresh } = this.#provider.newTokens(expiresAt);
    if (this.#provider.rotates || this.#refreshToken === undefined) {
      this.#refreshToken = refresh;
      this.tokens.push(refresh);
    }
    this.tokens.push(access, ...(id ? [id] : []));
    this.#expiries.set(access, expiresAt);
    return { access, id, refresh: this.#refreshToken, expiresAt, accountId: user.accountId };
  }

  accepts(access = ""): boolean {
    return (this.#expiries.get(access) ?? 0) > Date.now();
  }

  canRefresh(token: unknown): boolean {
    return !this.#isSignedOut && token === this.#refreshToken;
  }

  refresh(token: string, lifetimeMs: number): Answer {
    const { badRefresh, rotates, grant } = this.#provider;
    if (!this.canRefresh(token)) {
      const isReused = !this.#isSignedOut && this.tokens.includes(token);
      if (isReused) this.reuses++;
      return badRefresh(isReused);
    }
    this.refreshes++;
    const { access, refresh, id } = this.issue(lifetimeMs);
    const tokens = {
      access_token: access,
      id_token: id,
      ...(rotates && { refresh_token: refresh }),
    };
    const body = { ...tokens, token_type: "Bearer", expires_in: inSeconds(lifetimeMs), ...grant };
    return { status: 200, body };
  }

  revokeAccess(): void {
    this.#expiries.clear();
  }

  signOut(): void {
    this.revokeAccess();
    this.#isSignedOut = true;
  }
}
