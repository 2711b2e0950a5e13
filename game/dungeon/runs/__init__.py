"""Real players' tries at a campaign: keeping them, sending them and summing them up."""
