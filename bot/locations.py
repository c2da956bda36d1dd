"""Where the config is looked for. Kept apart from the settings, which are slow to import."""

import os
from pathlib import Path

from platformdirs import user_config_path

ENV_PREFIX = "RHYMEBOT_"
CONFIG_VARIABLE = "RHYMEBOT_CONFIG"


def config_file() -> Path | None:
    if named := os.environ.get(CONFIG_VARIABLE):
        return Path(named).expanduser()
    places = (Path("config.toml"), user_config_path("rhymebot") / "config.toml")
    return next((path for path in places if path.is_file()), None)
