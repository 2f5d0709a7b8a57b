version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    gocyclo:
      min-complexity: 22
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    warn-unused: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
