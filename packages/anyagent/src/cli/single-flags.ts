import type { Command, Option } from "commander";

export const isRepeatable = ({ description }: Option) => description.endsWith("(repeatable)");

/** Commander would let the last value win in silence. */
export function refusingRepeats(command: Command): Command {
  for (const option of command.options) {
    if (isRepeatable(option)) continue;
    let count = 0;
    command.on(`option:${option.name()}`, () => {
      if (++count > 1) command.error(`error: option '${option.flags}' can be given only once`);
    });
  }
  command.commands.forEach(refusingRepeats);
  return command;
}
