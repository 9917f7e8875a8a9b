const MiB = 1024 * 1024;

/** The header that tells a server on loopback the longest result that its client passes on whole. */
export const resultLimitHeader = "anyagent-longest-result";

/** Sizes past which AnyAgent refuses, all far above real use. */
export const limits = Object.freeze({
  /** Characters in one line, or one document, of a CLI's output. */
  lineLength: 128 * MiB,
  /** Characters in a prompt or a system prompt. */
  promptLength: 16 * MiB,
  /** Bytes in all of a run's attachments. */
  attachmentBytes: 32 * MiB,
  /** Bytes in a file whose change is shown as a diff. A larger one is only said to differ. */
  diffBytes: 16 * MiB,
  /** Bytes in a saved session that `history()` reads from a file. */
  transcriptBytes: 1024 * MiB,
  /** Bytes that are passed on from a file to which a running command writes. */
  followedBytes: 4 * MiB,
  /** Bytes in all the files that `until.protect` matches. */
  protectedBytes: 256 * MiB,
  /** Nested objects and arrays in a schema's JSON. */
  schemaDepth: 128,
  /** With `keepEvents: false`: characters in unread events, past which the CLI is made to wait. */
  unreadLength: 4 * MiB,
  /** How long it waits for a reader that takes nothing, before that reader is cut off. */
  unreadWaitMs: 600_000,
  /** Characters kept from the end of stderr. */
  stderrTail: 16 * 1024,
});
