name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      # Ubuntu packages Chromium and Firefox only as snaps.
      image: debian:bookworm
      # Tests kill servers, whose workers need reaping, and browsers need more than 64 MB of /dev/shm.
      # The rest lets tests make network namespaces of their own.
      options: >-
        --init --shm-size=1g
        --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/run
