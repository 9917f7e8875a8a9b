/** A job for worker.mjs's mock agent, with the steps for each attempt. The last ones repeat. */
export const mockJob = (repo, ...attempts) => ({
  repo,
  agent: "mock",
  prompt: JSON.stringify(attempts),
});

export const write = (path, content) => ({ write: { path, content } });
