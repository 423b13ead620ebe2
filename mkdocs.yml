site_name: trickbit
site_description: A fast, exact engine for trick-taking card games
strict: true

nav:
  - Start: index.md
  - For players:
      - Kozel: kozel.md
      - Duel: duel.md
      - Piquet: piquet.md
      - Playing in the browser: table.md
      - Is Duel fairer than Piquet?: fairness.md
  - For hosts:
      - The server: server.md
      - Hosting a table: host.md
      - Matches: matches.md
      - Records: records.md
  - For search programmers:
      - Cards, states and arrays: python.md
      - Belote, Skat, bridge and your own game: tricks.md
      - Solving Kozel: search.md
      - Solving Duel: duel-search.md
      - Piquet for programs: piquet-search.md
      - Playouts and perft: playouts.md
      - Arrays of states: states.md
      - Cython, Numba and C++: native.md
      - Bots and advice: bots.md
  - For learning researchers:
      - Reinforcement learning: learning.md
      - OpenSpiel: openspiel.md
      - Tournaments and datasets: tournaments.md
  - For those who compare engines:
      - Performance: performance.md
  - To look something up:
      - Command line: cli.md
      - Writing cards: cards.md
      - Glossary: glossary.md
      - Architecture: architecture.md
  - Python reference:
      - trickbit: reference/trickbit.md
      - kozel: reference/kozel.md
      - duel: reference/duel.md
      - piquet: reference/piquet.md
      - tricks: reference/tricks.md
      - native: reference/native.md
      - bots: reference/bots.md
      - events: reference/events.md
      - records: reference/records.md
      - host: reference/host.md
      - envs: reference/envs.md
      - arena: reference/arena.md
      - dataset: reference/dataset.md
      - server: reference/server.md
  - По-русски:
      - Козёл: ru/kozel.md
      - Дуэль: ru/duel.md
      - Пикет: ru/piquet.md
      - Игра в браузере: ru/table.md
      - Честнее ли «Дуэль» пикета?: ru/fairness.md

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode

plugins:
  - search:
      lang: [en, ru]
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            # The compiled modules are read from their stubs, so the site builds without a compiler.
            allow_inspection: false
            docstring_options: { warn_missing_types: false, warn_unknown_params: false }
            filters: ["!^_"]
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
