"""Rooms to and from Tiled maps."""

import logging
import re

# When pytmx is imported, it logs as an error that pygame is not installed.
logging.getLogger("pytmx.util_pygame").disabled = True

GID_BITS = 0x0FFFFFFF
"""The four bits above these flip and rotate a tile."""
TOKEN_PROPERTY = "name"
"""Tiled's own CSV export writes this property in place of a tile's id."""
VERBATIM_PROPERTY = "verbatim"
"""Marks an exported tile for an own token or an unknown value, so that any import restores it."""
LONGEST_VALUE = 1000
"""Longer values are cut. Only data that a room never needs, such as a polygon, is that long."""
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
