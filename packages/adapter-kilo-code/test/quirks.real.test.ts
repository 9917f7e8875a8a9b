import { testSharedQuirks } from "../../adapter-opencode/test/quirks.js";
import { wiring } from "../src/testing.js";

testSharedQuirks(wiring, ".kilo");
