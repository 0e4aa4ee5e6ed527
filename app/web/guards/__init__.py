"""Who is asking, what they sent, and how much they may ask."""
