"""uvicorn's protocols, signals, and the tunnel."""
