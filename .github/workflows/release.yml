# Started by hand. With changesets waiting, it opens a pull request that versions them. With none, it publishes.
# npm knows this file by its name, as each package's trusted publisher, so there is no token to keep.
name: Release

on: workflow_dispatch

permissions:
  contents: read

concurrency: release

jobs:
  check:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run test installs

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1, which came with Node 24.5.
          node-version: ^24.5
      - run: npm ci
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
