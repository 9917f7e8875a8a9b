/** The CLI keeps the end of a long output. */
export const outputCuts = [/^\(previous [^\n]* truncated\)\n\n/];
