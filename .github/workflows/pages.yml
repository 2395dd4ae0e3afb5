# Publishes the built-in modes in every shipped language with GitHub Pages.
#
# To start it, set Source to GitHub Actions in the repository's Settings, under Pages. The site then appears with the
# next push to the default branch, the weekly run, or Run workflow under Actions.
#
# iPhones get the browser version unless the repository has the variable SIGNER, which docs/install.md explains.
name: Publish the site

on:
  push:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1" # Also renews signatures before they expire.

permissions:
  contents: read

concurrency: pages-${{ github.ref }}

jobs:
  address:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      url: ${{ steps.pages.outputs.base_url }}
    steps:
      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true # It fails while Pages is off.
      - if: steps.pages.outcome == 'failure'
        run: echo "Nothing was published, as GitHub gave no address. Is Pages turned on?" >> "$GITHUB_STEP_SUMMARY"

  build:
    needs: address
    if: needs.address.outputs.url != ''
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Keep signatures, so that only what changed is signed again
        uses: actions/cache@v6
        with:
          path: ~/.cache/shortcutgen/signed
          key: signed-${{ github.run_id }}
          restore-keys: signed-
      - name: Install
        run: python -m pip install .
      - name: Check
        run: shortcutgen check
      - name: Build
        env:
          BASE_URL: ${{ needs.address.outputs.url }}
          SIGNER: ${{ vars.SIGNER }}
          LANGUAGES: en,ar,de,es,fr,hi,id,ja,ko,pt,ru,tr,uk,zh
        run: |
          if [ "${SIGNER:-none}" = none ]; then
            signing=(--signer none)
            echo "No SIGNER is set, so the site has no iPhone shortcuts and sends iPhones to the browser version." |
              tee -a "$GITHUB_STEP_SUMMARY"
          else
            signing=(--signer "$SIGNER" --require-signed)
          fi
          shortcutgen build --out _site --base-url "$BASE_URL" --lang "$LANGUAGES" "${signing[@]}"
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
