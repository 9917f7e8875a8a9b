import { randomUUID } from "node:crypto";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../disk.js";

// A receipt is the next version of a file outside the project, which takes that file's place if a job
// is done, and only then. Whoever finishes the job redeems it, so the two agree after any crash.

const ending = /\.receipt-[0-9a-f-]{36}$/;

export const newReceiptFor = (file: string) => `${file}.receipt-${randomUUID()}`;

export const receiptsIn = (folder: string) =>
  readdirSync(folder).flatMap((name) => (ending.test(name) ? join(folder, name) : []));

export function redeem(receipt: string | undefined): void {
  try {
    if (receipt && ending.test(receipt)) renameSync(receipt, receipt.replace(ending, ""));
  } catch (error) {
    // It has been redeemed, or its folder has been cleared.
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
