/** Text on its way into a stream that can take nothing back. */
export class SentText {
  /** What the agent stands by. */
  #said = "";
  /** The end of what was sent, which the agent has withdrawn and not said again. */
  #surplus = "";
  #hasDiverged = false;

  constructor(
    private readonly send: (delta: string) => void,
    /** Some CLIs give a reply a second time with other spacing, which in prose changes nothing. */
    private readonly isProse: boolean,
  ) {}

  /** Whether what was sent is what the agent stands by. */
  get isTrue(): boolean {
    return !this.#hasDiverged && [...this.#surplus].every((unit) => this.#isSpacing(unit));
  }

  add(text: string): void {
    this.#said += text;
    const repeated = this.#consumeSurplus(text);
    if (repeated < text.length && this.#surplus !== "") this.#hasDiverged = true;
    if (!this.#hasDiverged) this.send(text.slice(repeated));
  }

  withdraw(length: number): void {
    const kept = this.#said.length - length;
    this.#surplus = this.#said.slice(kept) + this.#surplus;
    this.#said = this.#said.slice(0, kept);
  }

  /** Makes `text` all that the agent has said. */
  replace(text: string): void {
    this.withdraw(this.#said.length);
    this.add(text);
  }

  /** A second try often starts with the same words. Gives how much of `text` has thus been sent. */
  #consumeSurplus(text: string): number {
    let [inText, inSurplus] = [0, 0];
    while (inText < text.length && inSurplus < this.#surplus.length) {
      const [next, sent] = [text.charAt(inText), this.#surplus.charAt(inSurplus)];
      if (next === sent) [inText, inSurplus] = [inText + 1, inSurplus + 1];
      else if (this.#isSpacing(sent)) inSurplus++;
      else if (this.#isSpacing(next)) inText++;
      else break;
    }
    this.#surplus = this.#surplus.slice(inSurplus);
    return inText;
  }

  #isSpacing(unit: string): boolean {
    return this.isProse && /\s/.test(unit);
  }
}
