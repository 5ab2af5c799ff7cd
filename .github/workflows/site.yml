# Publishes the site on GitHub Pages; see docs/site.md.
name: site
on: workflow_dispatch
permissions:
  contents: read
concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install the Rust version that .ci/wasm-cargo names
        run: |
          rustup toolchain install 1.96.0 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.96.0
      - run: node/tab/build
      - name: Name the relays
        env:
          RELAYS: ${{ vars.SITE_RELAYS }}
        run: |
          jq -n '{relays: [env.RELAYS | scan("\\S+")]}' > target/site/site.json
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
