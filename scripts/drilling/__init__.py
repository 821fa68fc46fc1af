"""The fault drill. It starts its own site on loopback, breaks it while bots play, and checks what is left."""
