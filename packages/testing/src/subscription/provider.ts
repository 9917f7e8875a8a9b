import { randomBytes } from "node:crypto";
import type { SignInTokens } from "@anyagent/core/adapter";

/** A whole reply, with a JSON body. */
export interface Answer {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

/** A request for a completion, as the scripted model takes it. */
export interface Completion {
  path: string;
  body: string;
  /** Changes each JSON value of a good reply. */
  wrap?(value: unknown): object;
}

/** How much of the plan's five hours is used. */
export interface Allowance {
  usedPercent: number;
  resetsAt: Date;
  credits?: "left" | "spent";
  isIneligible?: boolean;
}

/** What one provider's servers say. An address is a host and a path, with no query. */
export interface Provider {
  hosts: string[];
  refreshAddresses: string[];
  /** A refresh replaces the refresh token, which then works no more. */
  rotates: boolean;
  newTokens(expiresAt: number): Omit<SignInTokens, "expiresAt" | "accountId">;
  /** The fields of a refresh's reply, beyond those of the standard. */
  grant?: object;
  badRefresh(isReused: boolean): Answer;
  badAccess: Answer;
  limitReached(allowance: Allowance): Answer;
  completion(address: string, body: string): Completion | undefined;
  /** The bodies of its other replies, by address. */
  pages(allowance: Allowance): Record<string, object>;
}

/** Who is signed in. */
export const user = {
  accountId: "00000000-0000-4000-8000-000000000001",
  email: "user@example.com",
};

/** The plan's weekly allowance, which no test changes. */
export const week = (): Allowance => ({
  usedPercent: 10,
  resetsAt: new Date(Date.now() + 3 * 24 * 3_600_000),
});

/** Whole seconds, from milliseconds or a date. */
export const inSeconds = (time: number | Date) => Math.floor(Number(time) / 1000);

/** The random part of a token. */
export const randomText = (bytes: number) => randomBytes(bytes).toString("base64url");

/** A JWT that no key has signed. The CLIs decode theirs without checking. */
export function jwt(claims: object, expiresAt: number): string {
  const times = { iat: inSeconds(Date.now()), exp: inSeconds(expiresAt) };
  const parts = [
    { alg: "RS256", typ: "JWT" },
    { ...claims, ...times, jti: randomText(12) },
  ].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return [...parts, randomText(64)].join(".");
}
