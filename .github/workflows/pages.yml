# Builds the book at paper size and publishes it to GitHub Pages. Start it from the Actions tab.
name: pages

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

env:
  AUTHBOOK_CACHE: ${{ github.workspace }}/.cache
  # Other people's data stay out of the saved cache.
  AUTHBOOK_DATA: ${{ github.workspace }}/.data

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 355
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache/restore@v5
        with:
          path: .cache/fits
          key: fits-only-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fits-only-
      # This stops short of the job's six hours, so that finished fits are saved and a second run resumes.
      - run: make book PROFILE=paper
        timeout-minutes: 335
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: .cache/fits
          key: fits-only-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: book/_build/html

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
