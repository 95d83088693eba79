version: "2"
linters:
  default: standard
  enable: [misspell, nilerr, unconvert, unparam, wastedassign]
  settings:
    misspell:
      locale: UK
      mode: restricted
