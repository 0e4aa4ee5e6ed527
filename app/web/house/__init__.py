"""A house's own pages: its key, file, chronicle, sums and wardrobe."""
