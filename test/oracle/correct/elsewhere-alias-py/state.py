CONF = {"items": []}
