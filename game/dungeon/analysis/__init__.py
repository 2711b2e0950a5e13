"""What the bot's runs say of a room or a campaign: proofs, ratings, par and suggestions."""
