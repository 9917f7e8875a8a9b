/** `Symbol.asyncDispose`, or the stand-in that compilers use for it where Node has none. */
export const asyncDispose: typeof Symbol.asyncDispose =
  Symbol.asyncDispose ?? Symbol.for("Symbol.asyncDispose");
