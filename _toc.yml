format: jb-book
root: book/index
parts:
  - caption: Tigris & Euphrates
    chapters:
      - file: notebooks/tigris/scoring
      - file: notebooks/tigris/model
      - file: notebooks/tigris/board
      - file: notebooks/tigris/price
      - file: notebooks/tigris/players
      - file: book/players/tigris
  - caption: Coguire
    chapters:
      - file: notebooks/coguire/accounting
      - file: notebooks/coguire/bots
      - file: notebooks/coguire/questions
      - file: notebooks/coguire/counterexample
      - file: book/players/coguire
  - caption: Civilization
    chapters:
      - file: notebooks/civ/machines
      - file: notebooks/civ/freeciv
      - file: notebooks/civ/universal
      - file: notebooks/civ/upkeep
      - file: notebooks/civ/variants
      - file: notebooks/civ/champions
      - file: notebooks/civ/limits
      - file: notebooks/civ/branching
  - caption: Mū tōrere
    chapters:
      - file: notebooks/mutorere/solve
      - file: notebooks/mutorere/rulesets
      - file: notebooks/mutorere/stars
  - caption: Reference
    chapters:
      - file: book/claims
      - file: book/glossary
      - file: book/bibliography
      - file: book/manual/index
        sections:
          - file: book/manual/rerunning
          - file: book/manual/drift
          - file: book/manual/commands
          - file: book/manual/tigris
          - file: book/manual/players
          - file: book/manual/tigris-board
          - file: book/manual/coguire
          - file: book/manual/learning
          - file: book/manual/environments
          - file: book/manual/civ
          - file: book/manual/mutorere
          - file: book/manual/new-topic
          - file: book/manual/own-book
          - file: book/manual/stored
          - file: book/manual/site
          - file: book/manual/formats
          - file: book/manual/names
          - file: book/manual/layout
          - file: book/manual/performance
