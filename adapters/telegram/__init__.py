"""Telegram, through python-telegram-bot: commands, buttons and inline mode."""
