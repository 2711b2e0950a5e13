"""The editor's dialogs, and the actions that open them."""
