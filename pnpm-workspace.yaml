packages:
  - packages/*
  - examples
allowBuilds:
  "@swc/core": false
  esbuild: true
  node: true
  protobufjs: false
