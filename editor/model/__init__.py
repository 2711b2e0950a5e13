"""What is being edited, and the tools that change it. It needs no window."""
