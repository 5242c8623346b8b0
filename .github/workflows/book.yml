name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # This fails if Python for the browser cannot be fetched, so no site is deployed without it.
      - run: make test-all
      - if: matrix.python == '3.11'
        run: |
          sudo apt-get update && sudo apt-get install -y fonts-noto-cjk
          make pdf
      - if: matrix.python == '3.11'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - if: matrix.python == '3.11'
        uses: actions/upload-artifact@v6
        with:
          name: notebooks
          path: _build/html/_sources

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # Colab opens a notebook only from GitHub. These install the package from the published site.
  colab:
    needs: publish
    runs-on: ubuntu-latest
    concurrency: colab
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: notebooks
          path: ${{ runner.temp }}/notebooks
      - name: Replace the branch of notebooks
        run: |
          git switch --orphan colab-notebooks
          cp -R "$RUNNER_TEMP/notebooks/." .
          git add '*.ipynb'
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message "Notebooks for Colab, built from $GITHUB_SHA"
          git push --force origin colab-notebooks
