"""Reading and writing level files, `campaign.toml` and packs."""
