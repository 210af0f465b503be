name: Release

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  # npm trusts this workflow's identity in place of a token.
  id-token: write

jobs:
  release:
    # Provenance names the head of main, so an older commit is left for the run of the newer one.
    if: >-
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
      # pnpm publishes through npm, and trusted publishing needs 11.5.1 or newer.
      - run: npm install --global npm@^11.5.1
      - run: pnpm install --frozen-lockfile
      # Opens a pull request that applies the pending changesets; once that is merged, publishes.
      - uses: changesets/action@v1
        with:
          version: pnpm release:version
          publish: pnpm release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
