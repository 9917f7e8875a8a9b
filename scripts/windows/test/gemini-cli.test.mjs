import { wiring } from "@anyagent/adapter-gemini-cli/testing";
import { testApprovals, testReadOnly, testWork } from "./promises.mjs";
import { withSettings } from "./real-cli.mjs";

// Wine's pseudo-terminal runs a command, but passes none of its output on.
const tools = { shell: { enableInteractiveShell: !process.env.WINEPREFIX } };

testWork(wiring, { withOutput: withSettings(wiring, ".gemini/settings.json", { tools }) });
testApprovals(wiring);
testReadOnly(wiring);
