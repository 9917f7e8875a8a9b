/** A tree of texts, with one character for each step. */
interface Branch {
  next: Map<string, Branch>;
  rules: number[];
}

const newBranch = (): Branch => ({ next: new Map(), rules: [] });

// In turn: one letter as in `[Bb]`, a plain class, all from any other `[` on, an escape, a wildcard.
const special = /\[(\w)\1?\]|\[(?![!^]\])[^\][\\]+\]|\[.*|\\.?|[?\s]/gs;

/** Texts that every path which a rule matches must hold. What might be special is left out. */
function literalsOf(rule: string): string[] {
  const plain = rule.toLowerCase().replace(special, (_all, letter?: string) => letter ?? "*");
  const parts = plain.split("*");
  return parts.map((part) => part.replace(/^\/+|\/+$/g, "")).filter((part) => part !== "");
}

/**
 * Finds the few ignore rules that could match a path, in a time that does not grow with their number.
 * Each rule is filed under the text in it that the fewest other rules share.
 */
export class RuleIndex {
  readonly #root = newBranch();

  constructor(rules: string[]) {
    const literals = rules.map(literalsOf);
    const uses = new Map<string, number>();
    for (const text of literals.flat()) uses.set(text, (uses.get(text) ?? 0) + 1);
    const byRarity = (a: string, b: string) =>
      (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || b.length - a.length;
    for (const [n, texts] of literals.entries()) {
      let branch = this.#root;
      for (const char of texts.sort(byRarity)[0] ?? "") {
        const next = branch.next.get(char) ?? newBranch();
        branch.next.set(char, next);
        branch = next;
      }
      branch.rules.push(n);
    }
  }

  /** The rules' places in the list, in order. */
  candidatesFor(path: string): number[] {
    const text = path.toLowerCase();
    const found = new Set(this.#root.rules);
    for (let start = 0; start < text.length; start++) {
      let branch = this.#root.next.get(text.charAt(start));
      for (let at = start + 1; branch; branch = branch.next.get(text.charAt(at++)))
        for (const rule of branch.rules) found.add(rule);
    }
    return [...found].sort((a, b) => a - b);
  }
}
