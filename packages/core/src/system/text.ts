import { loadNow } from "./load-library.js";
import { isUtf8 } from "./node-modules.js";

type Encoding = typeof import("@exodus/bytes/encoding-lite.js");

let library: Encoding | undefined;

/** A user's bytes as text: UTF-8, or the UTF-16 that a BOM announces. Invalid bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  // The build gives it a file of its own.
  library ??= loadNow((): Encoding => require("@exodus/bytes/encoding-lite.js"));
  return library.legacyHookDecode(bytes);
}

/** The same text, or `undefined` if the bytes are binary or a character would be lost. */
export function intactText(bytes: Uint8Array): string | undefined {
  const text = decodeText(bytes);
  const hasLoss = text.includes("\uFFFD") && !isUtf8(bytes);
  return hasLoss || text.includes("\0") ? undefined : text;
}

/** What {@link intactText} accepts, for a message. */
export const textEncodings = "UTF-8 text, or UTF-16 text with a BOM";
