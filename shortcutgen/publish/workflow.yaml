# Builds the council, checks it, and publishes it with GitHub Pages, on each push to the default branch.
#
# Do these once, in the repository's Settings:
# 1. Under Pages, set Source to GitHub Actions.
# 2. Under Secrets and variables, Actions, Variables, add SIGNER. An iPhone imports only signed files, and GitHub's
#    computers cannot sign. The value `shortcuty` uploads your shortcuts, prompts included, to a free service run by a
#    third party. The address of a signing server uploads them there instead.
#
# If nobody has an iPhone, skip the second step and delete --require-signed below.
name: Publish the council

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Keep signatures, so that only what changed is signed again
        uses: actions/cache@v6
        with:
          path: ~/.cache/shortcutgen/signed
          key: signed-${{ github.run_id }}
          restore-keys: signed-
      - name: Install
        run: python -m pip install .github/shortcutgen-*.whl
      - name: Check
        run: shortcutgen check
      - name: Build and sign, which fails until the repository has the variable SIGNER
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          SIGNER: ${{ vars.SIGNER }}
        run: shortcutgen build --out _site --base-url "$BASE_URL" --signer "${SIGNER:-none}" --require-signed
      - name: Leave out what is not for visitors
        run: |
          rm -rf _site/unsigned _site/.shortcutgen
          mv _site/not-found.html _site/404.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
