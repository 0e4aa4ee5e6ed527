"""The legacy campaign: a trail of stickers through a house, past four doors in each season."""
