"""A bot that plays rooms from what a player could see."""
