"""What the editor works out about rooms: problems, the bot's results and enemy routes."""
