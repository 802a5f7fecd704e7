- id: toolvet
  name: toolvet
  description: Check tool declarations for the Claude API.
  entry: toolvet check
  language: node
  files: \.(json[cl]?|ndjson|[cm]?[jt]s|[jt]sx|py|ipynb|sh|bash|zsh)$
  # One run gives one summary and reads shared imports once.
  require_serial: true
