import { wiring } from "@anyagent/adapter-claude-code/testing";
import { testApprovals, testReadOnly, testWork } from "./promises.mjs";

testWork(wiring);
testApprovals(wiring);
testReadOnly(wiring);
