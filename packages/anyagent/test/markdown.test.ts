import * as fc from "fast-check";
import picocolors from "picocolors";
import { expect, test } from "vitest";
import { renderMarkdown } from "../src/cli/markdown.js";

const bare = (markdown, columns = 80) =>
  renderMarkdown(markdown, picocolors.createColors(false), columns);
const styled = (markdown) => renderMarkdown(markdown, picocolors.createColors(true), 80);

test.each([
  ["# Title\r\n\r\nSome *words* &amp; `a*b`\\*.", "Title\n\nSome words & `a*b`*."],
  ["- [x] one\n  - two\n    lines\n- three", "• [x] one\n  • two\n    lines\n• three"],
  ["9. [ ] a\n\n10. b\n\n    ```\n    c\n    ```", "9. [ ] a\n\n10. b\n\n      c"],
  ["> quoted\n>\n> twice", "│ quoted\n│\n│ twice"],
  ["```md\n# not a *title*\n\n&amp;\n```", "  # not a *title*\n\n  &amp;"],
  ["[docs](http://a.test) http://b.test", "docs (http://a.test) http://b.test"],
  [
    "A Map<string, T> in snake_case_name.\n\n<div>\nkept\n</div>",
    "A Map<string, T> in snake_case_name.\n\n<div>\nkept\n</div>",
  ],
  ["| a | n |\n|--|--:|\n| 鳥鳥 | 1 |\n| b | 100 |", "a       n\n────  ───\n鳥鳥    1\nb     100"],
])("%j", (markdown, shown) => {
  expect(bare(markdown)).toBe(shown);
});

test("a table that is too wide becomes a record for each row", () => {
  expect(bare("|a|b|\n|-|-|\n|long words|x|\n|y|z|", 10)).toBe("a: long words\nb: x\n\na: y\nb: z");
});

test("styles nest, and one tilde strikes nothing out", () => {
  expect(styled("**a `b`** ~5~ ~~c~~")).toBe(
    "\x1b[1ma \x1b[36mb\x1b[39m\x1b[22m ~5~ \x1b[9mc\x1b[29m",
  );
});

test("text that the parser cannot take is shown as it is", () => {
  const nested = `${">".repeat(8000)}deep`;
  expect(bare(nested)).toBe(nested);
});

test("no answer can add a control code of its own", async () => {
  const pieces = fc.constantFrom(
    ...["\x1b", "\x1b[2J", "\x1b]8;;x\x07", "\u009b", "\r", "\b", "\u202e", "[2J"],
    ...["&#27;", "&#x9b;", "&#8238;", "&amp;", "%1B", "\\", "*", "`", "[a](", ")", "<", ">"],
    ...["\n", "- ", "# ", "|", "\n|-|\n", "http://a.test/", "a"],
  );
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      expect(bare(parts.join(""))).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
    }),
    { numRuns: 1000 },
  );
});
