"""U stolu: children's board games on a family's phones."""
