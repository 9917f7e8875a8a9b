// Questions to the Temporal server that need no worker to answer.
import type { Client } from "@temporalio/client";
import type { Heartbeat } from "./protocol.js";

type Converter = Client["options"]["loadedDataConverter"];
type Payloads = Parameters<Converter["payloadCodecs"][number]["decode"]>;

const grpcNotFound = 5;
const startedState = 2;

async function decode(client: Client, ...[encoded, context]: Payloads): Promise<unknown[]> {
  const { payloadCodecs, payloadConverter } = client.options.loadedDataConverter;
  let payloads = encoded;
  for (const codec of [...payloadCodecs].reverse()) {
    payloads = await codec.decode(payloads, context);
  }
  return payloads.map((payload) => payloadConverter.fromPayload(payload, context));
}

/** The arguments of a workflow of this type, or `undefined` if there is none by this id. */
export async function argumentsOf(client: Client, type: string, workflowId: string) {
  const { namespace } = client.options;
  const page = await client.workflowService
    .getWorkflowExecutionHistory({ namespace, execution: { workflowId }, maximumPageSize: 1 })
    .catch((error: { code?: number }) => {
      if (error.code !== grpcNotFound) throw error;
    });
  const started = page?.history?.events?.[0]?.workflowExecutionStartedEventAttributes;
  if (started?.workflowType?.name !== type) return undefined;
  return decode(client, started.input?.payloads ?? [], { type: "workflow", namespace, workflowId });
}

export async function isOpen(client: Client, workflowId: string): Promise<boolean> {
  try {
    return (await client.workflow.getHandle(workflowId).describe()).status.name === "RUNNING";
  } catch (error) {
    if ((error as Error).name === "WorkflowNotFoundError") return false;
    throw error;
  }
}

/** The last heartbeat of each job that a worker is running now. */
export async function heartbeatsOf(client: Client, workflowId: string): Promise<Heartbeat[]> {
  const { raw, status } = await client.workflow.getHandle(workflowId).describe();
  if (status.name !== "RUNNING") return [];
  const { namespace } = client.options;
  const details = (raw.pendingActivities ?? [])
    .filter(({ activityType }) => activityType?.name === "runAgentJob")
    .filter(({ state }) => state === startedState)
    .map(({ heartbeatDetails, activityId }) =>
      decode(client, heartbeatDetails?.payloads ?? [], {
        type: "activity",
        namespace,
        workflowId,
        activityId: activityId ?? undefined,
        isLocal: false,
      }),
    );
  return (await Promise.all(details)).flat() as Heartbeat[];
}

/** Who has polled a task queue lately. The server remembers a poller for five minutes. */
export async function pollersOf(client: Client, name: string, kind: "workflow" | "activity") {
  const { pollers } = await client.workflowService.describeTaskQueue({
    namespace: client.options.namespace,
    taskQueue: { name },
    taskQueueType: kind === "workflow" ? 1 : 2,
  });
  return (pollers ?? []).map(({ identity }) => identity ?? "");
}
