# nbs/_quarto.yml is a link to this file, so its paths are relative to nbs/. Build with `make docs`.
project:
  type: website
  output-dir: _docs

format:
  html:
    # litera uses the reader's own fonts, and MathML needs no script: the site makes no outside request.
    theme: [litera, styles.scss]
    html-math-method: mathml
    highlight-style: github
    toc: true
    toc-depth: 2
    toc-location: body
    lightbox: true
    include-after-body: install.html
    code-copy: true
    grid:
      sidebar-width: 250px
      body-width: 960px
      margin-width: 0px

website:
  title: stacknb
  favicon: images/icon.svg
  page-navigation: true
  search:
    location: sidebar
    type: textbox
  sidebar:
    style: docked
    collapse-level: 2
    contents:
      - href: index.ipynb
        text: Overview
      - section: Course
        contents:
          - 00_voting.ipynb
          - 01_bagging.ipynb
          - 02_blending.ipynb
          - 03_stacking.ipynb
          - 04_titanic.ipynb
          - 05_california.ipynb
      - starter.ipynb
      - section: Guides
        contents:
          - guides/choosing.ipynb
          - guides/metric.ipynb
          - guides/competition.ipynb
          - guides/command_line.ipynb
          - guides/shipping.ipynb
          - guides/scaling.ipynb
          - guides/migrating.ipynb
          - guides/benchmarks.ipynb
          - guides/accuracy.ipynb
          - guides/limits.ipynb
      - section: Reference
        href: reference/index.ipynb
        contents:
          - reference/voting.ipynb
          - reference/bagging.ipynb
          - reference/blending.ipynb
          - reference/stacking.ipynb
          - reference/final.ipynb
          - reference/pools.ipynb
          - reference/members.ipynb
          - reference/data.ipynb
          - reference/plots.ipynb
      - section: Inside stacknb
        href: api/index.ipynb
        contents:
          - api/public.ipynb
          - section: cli/
            contents: api/cli/*.ipynb
          - api/report.ipynb
          - section: plots/
            contents: api/plots/*.ipynb
          - api/datasets.ipynb
          - section: stack/
            contents: api/stack/*.ipynb
          - section: weights/
            contents: api/weights/*.ipynb
          - api/hill_climbing.ipynb
          - api/decisions.ipynb
          - section: presets/
            contents: api/presets/*.ipynb
          - section: features/
            contents: api/features/*.ipynb
          - api/kernel.ipynb
          - api/network.ipynb
          - api/forest.ipynb
          - section: engine/
            contents: api/engine/*.ipynb
          - section: adapters/
            contents: api/adapters/*.ipynb
          - section: trees/
            contents: api/trees/*.ipynb
          - section: tables/
            contents: api/tables/*.ipynb
          - api/targets.ipynb
          - section: core/
            contents: api/core/*.ipynb
          - section: Checks
            contents: checks/*.ipynb
      - href: contributing.md
        text: Contributing
      - href: changelog.md
        text: Changelog
