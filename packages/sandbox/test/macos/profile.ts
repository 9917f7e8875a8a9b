// Reads a Seatbelt profile, and answers as its rules for files and the network would.

const token = /;.*|#?"(?:[^"\\]|\\.)*"|[()]|[^\s()]+/g;

function parse(text) {
  const open = [[]];
  for (const [word] of text.matchAll(token)) {
    if (word === "(") open.push([]);
    else if (word === ")") open.at(-2).push(open.pop());
    else if (word.startsWith('#"')) open.at(-1).push(word.slice(2, -1));
    else if (word.startsWith('"')) {
      if (Buffer.byteLength(word) > 1023) throw new Error(`Seatbelt takes no such string: ${word}`);
      open.at(-1).push(JSON.parse(word));
    } else if (!word.startsWith(";")) open.at(-1).push(word);
  }
  if (open.length !== 1) throw new Error("The profile has an unclosed rule.");
  return open[0];
}

function isAddress(wanted, { host, port }) {
  const [name, number] = wanted.split(":");
  // Seatbelt's `localhost` does not take in ::ffff:127.0.0.1.
  const isHost = name === "*" || host === "127.0.0.1" || host === "::1";
  return port !== undefined && isHost && (number === "*" || Number(number) === port);
}

function holds([name, ...args], target) {
  const { path = "", type } = target;
  const [first, second] = args;
  switch (name) {
    case "literal":
      return path === first;
    case "subpath":
      return `${path}/`.startsWith(first === "/" ? first : `${first}/`);
    case "regex":
    case "path-regex":
      return new RegExp(first).test(path);
    case "vnode-type":
      return type === first;
    case "require-all":
      return args.every((each) => holds(each, target));
    case "require-any":
      return args.some((each) => holds(each, target));
    case "require-not":
      return !holds(first, target);
    case "local":
    case "remote":
      return first === "unix-socket" ? holds(second, target) : isAddress(second, target);
    default:
      throw new Error(`The evaluator does not know the filter ${name}.`);
  }
}

/** Gives a test of an operation on a `{ path, type }` or a `{ host, port }`. */
export function readProfile(text) {
  const rules = parse(text)
    .filter(([action]) => action === "allow" || action === "deny")
    .map(([action, ...rest]) => ({
      action,
      names: rest.filter((each) => typeof each === "string"),
      filters: rest.filter((each) => Array.isArray(each) && each[0] !== "with"),
    }));
  return (operation, target) => {
    const lastFor = (isNamed) =>
      rules.findLast(
        ({ names, filters }) =>
          names.some(isNamed) &&
          (filters.length === 0 || filters.some((each) => holds(each, target))),
      );
    // A rule that names the operation itself beats a later one with a wildcard.
    const winner =
      lastFor((name) => name === operation) ??
      lastFor((name) => name.endsWith("*") && operation.startsWith(name.slice(0, -1))) ??
      lastFor((name) => name === "default");
    return winner?.action === "allow";
  };
}
