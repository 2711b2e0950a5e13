"""Files on disk: atomic writes, text decoding, stored JSON and the bundled assets."""
