import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

test.each([".kilocodemodes", ".kilocodeignore", ".kilo/workflows/ship.md"])(
  "trustProject: false is refused for %s, which Kilo Code always loads",
  async (name) => {
    const { agent, add } = await testBed(wiring, [], { bin: "no-such-program" });
    add({ [name]: "text" });
    await expect(
      agent.run("hi", { trustProject: false, slashCommands: true }),
    ).rejects.toMatchObject({
      code: "UnsupportedCapability",
      message: expect.stringContaining(name),
    });
  },
);
