VALUE = "a.b"
