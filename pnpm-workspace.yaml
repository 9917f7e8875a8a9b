packages:
  - packages/*
  - examples
allowBuilds:
  esbuild: true
  node: true
