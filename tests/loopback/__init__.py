"""Stand-ins for Discord's and Telegram's servers, on 127.0.0.1, for the real libraries to talk to."""
