- id: verifier-check
  name: verifier check
  description: Checks the cards and rulings that verifier.toml names, or those in `args`.
  entry: verifier check --base HEAD
  language: python
  # pre-commit matches no deleted file, and a deletion can break a ruling.
  always_run: true
  # A ruling in one file may be about a card in another, so the whole set is checked.
  pass_filenames: false
  require_serial: true
