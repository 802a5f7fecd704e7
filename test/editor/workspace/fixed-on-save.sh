#!/bin/sh
curl https://api.anthropic.com/v1/messages \
  -H "x-api-key: $ANTHROPIC_API_KEY" \
  -H "anthropic-version: 2023-06-01" \
  -H "content-type: application/json" \
  -d '{
    "model": "claude-opus-5-6",
    "max_tokens": 1024,
    "tools": [{ "type": "web_search_20260209", "name": "search" }],
    "messages": [{ "role": "user", "content": "What is new today?" }]
  }'
