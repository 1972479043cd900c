# Our own rules for djLint, which checks the templates.
- rule:
    name: L120
    message: Keep a line to 120 columns.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
