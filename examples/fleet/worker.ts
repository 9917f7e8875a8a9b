// Run one on each machine. It serves every agent that it finds there.
//   node worker.ts
import "anyagent";
import { createWorker } from "@anyagent/temporal";
import { NativeConnection } from "@temporalio/worker";

const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const worker = await createWorker({ connection });
console.log(`Serving ${worker.agents.join(", ")}`);
await worker.run();
await connection.close();
