"""All of the editor that touches arcade."""
