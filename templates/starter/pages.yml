# Publishes the course on GitHub Pages: on every push, and every six hours so that solutions come out on their dates.
# In the repository's settings, set Pages to "GitHub Actions", and add the Actions variable MLREPORT_SOURCE:
# where pip finds mlreport, such as git+https://…/mlreport.git@TAG, or the path of a wheel in this repository.
name: Publish the course

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 */6 * * *" # so a day's solutions are out by about six that morning, in any time zone
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install mlreport and the course's requirements
        env:
          SOURCE: ${{ vars.MLREPORT_SOURCE }}
        run: |
          pip install "${SOURCE:?Set the Actions variable MLREPORT_SOURCE. The top of this workflow says how.}"
          if [ -f requirements.txt ]; then pip install -r requirements.txt; fi
      - name: Refuse to hold solutions back in a public repository
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ "$(gh api "repos/$GITHUB_REPOSITORY" --jq .visibility)" != private ]; then
            mlreport check --nothing-held
          fi
      - uses: actions/cache@v6
        with:
          path: .mlreport
          key: mlreport-${{ github.run_id }}
          restore-keys: mlreport-
      - run: mlreport build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      actions: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
