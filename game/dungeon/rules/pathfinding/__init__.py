"""Route-finding, shared by every hunter in a room."""
