import { randomUUID } from "node:crypto";

type Kind = "text" | "reasoning";

/** The same in a model's stream and in a UI's. */
type BlockPart = {
  [K in Kind]:
    | { type: `${K}-start`; id: string }
    | { type: `${K}-delta`; id: string; delta: string }
    | { type: `${K}-end`; id: string };
}[Kind];

/** Puts pieces of text and of reasoning into the blocks that the AI SDK wants, one open at a time. */
export class Blocks {
  #open?: { kind: Kind; id: string };

  constructor(private readonly write: (part: BlockPart) => void) {}

  add(kind: Kind, delta: string): void {
    if (delta === "") return;
    if (this.#open?.kind !== kind) {
      this.end();
      this.#open = { kind, id: randomUUID() };
      this.write({ type: `${kind}-start`, id: this.#open.id });
    }
    this.write({ type: `${kind}-delta`, id: this.#open.id, delta });
  }

  end(): void {
    if (this.#open) this.write({ type: `${this.#open.kind}-end`, id: this.#open.id });
    this.#open = undefined;
  }
}
