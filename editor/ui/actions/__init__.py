"""What the editor's commands do, with the questions that they ask on the way."""
