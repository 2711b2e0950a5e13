"""The editor's buttons, lists, text fields and tooltips."""
