#!/bin/sh
curl https://api.anthropic.com/v1/messages \
  -H "x-api-key: $ANTHROPIC_API_KEY" \
  -H "anthropic-version: 2023-06-01" \
  -H "content-type: application/json" \
  -d '{
    "model": "claude-opus-5-6",
    "max_tokens": 1024,
    "tools": [{ "type": "text_editor_20250728", "name": "editor" }],
    "messages": [{ "role": "user", "content": "Fix the typo in notes.md." }]
  }'
