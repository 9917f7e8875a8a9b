name: Every case, on the oldest, pinned and latest CLIs

on:
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  agents:
    runs-on: ubuntu-latest
    outputs:
      ids: ${{ steps.list.outputs.ids }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        run: |
          ids=$(grep -l 'pinned:' packages/adapter-*/src/testing.ts | cut -d/ -f2 | sed 's/^adapter-//')
          echo "ids=$(jq -cRn '[inputs]' <<< "$ids")" >> "$GITHUB_OUTPUT"

  conformance:
    needs: agents
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        id: ${{ fromJSON(needs.agents.outputs.ids) }}
        version: [oldest, pinned, latest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get install -y bubblewrap socat ripgrep strace git-lfs
      - run: npm run test:agents "$ID"
        env:
          ID: ${{ matrix.id }}
          AGENT_VERSION: ${{ matrix.version }}
