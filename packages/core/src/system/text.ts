import { orUndefined } from "../protocol/values.js";
import { loadNow } from "./load-library.js";

type Encoding = typeof import("@exodus/bytes/encoding-lite.js");

let loaded: Encoding | undefined;

function library(): Encoding {
  // The build gives it a file of its own.
  loaded ??= loadNow((): Encoding => require("@exodus/bytes/encoding-lite.js"));
  return loaded;
}

/** A user's bytes as text: UTF-8, or the UTF-16 that a BOM announces. Invalid bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => library().legacyHookDecode(bytes);

/** The encoding that a BOM announces, or `null` if there is none. */
export const bomOf = (bytes: Uint8Array) => library().getBOMEncoding(bytes);

/** The same text, or `undefined` if the bytes are binary or a character would be lost. */
export function intactText(bytes: Uint8Array): string | undefined {
  const decoder = new (library().TextDecoder)(bomOf(bytes) ?? "utf-8", { fatal: true });
  const text = orUndefined(() => decoder.decode(bytes));
  return text?.includes("\0") ? undefined : text;
}

/** What {@link intactText} accepts, for a message. */
export const textEncodings = "UTF-8 text, or UTF-16 text with a BOM";
