"""U stolu: children's board games on a family's phones."""

from app import released

released.install()
