"""What a cell can hold, as tables. Everything else asks these rows, and compares no names."""
