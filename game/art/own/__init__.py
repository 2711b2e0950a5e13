"""The pictures of a campaign's own rows, made from its files and the art that they inherit."""
