import assert from "node:assert/strict";
import { assertHolds, type Case, failure } from "./case.js";

const schema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: { wingspan: { type: "integer", minimum: 1 }, remark: { type: "string" } },
  required: ["wingspan"],
  additionalProperties: false,
};

export const schemas: Case[] = [
  {
    name: "schema reaches the model, and a miss is asked again without redoing the task",
    needs: ["structuredOutput"],
    async run({ agent, script, model, read }) {
      script(
        { shell: "echo once >> log.txt" },
        { say: "It is a big bird." },
        { json: { wingspan: 3 } },
        { say: '{"wingspan":3}' },
      );
      const result = await agent.run("Measure the condor.", { schema });
      assert.deepEqual(result.json, { wingspan: 3 });
      assertHolds(JSON.stringify(model.requests[0]?.body), "wingspan", "The schema was not sent");
      assert.equal(read("log.txt"), "once\n");
      const asked = model.requests[2]?.text.split("Measure the condor.").length ?? 0;
      assert.ok(asked <= 2, "The task was given a second time.");
    },
  },
  {
    name: "schema missed twice is Parse",
    needs: ["structuredOutput"],
    async run({ agent, script }) {
      script({ json: { wingspan: 0 }, times: 30 });
      const error = await failure(agent.run("Measure the condor.", { schema }), "Parse");
      assertHolds(error.message, "wingspan", "The message lacks the errors");
      assertHolds(JSON.stringify(error.raw), "wingspan", "raw lacks the last reply");
    },
  },
];
