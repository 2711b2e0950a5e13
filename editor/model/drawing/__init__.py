"""Drawing in one room: the tools, the selection and the stroke under way."""
