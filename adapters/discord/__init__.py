"""Discord, through discord.py: slash commands, a message menu, forms and buttons."""
