packages:
  - packages/*
  - examples
allowBuilds:
  "@swc/core": false
  esbuild: true
  node: true
  protobufjs: false
# The vendors' SDKs are here for their types alone, so their programs are left out.
overrides:
  "@anthropic-ai/claude-agent-sdk>*:optional": "-"
