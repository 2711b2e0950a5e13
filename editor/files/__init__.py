"""Changes to a campaign's folder, the trash and crash recovery."""
