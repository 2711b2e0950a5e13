"""One module for each subcommand of `infame`, named after it."""
