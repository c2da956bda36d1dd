"""What a command is given to work with."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.lanes import Lane
from bot.limits import Recent
from bot.messages import Button, Origin, Reply
from bot.payloads import Payloads
from bot.settings import Settings
from bot.store.database import Database
from bot.texts import Texts, language_of, texts
from engine.api import Engine
from engine.results import Dialect, Options


class Services:
    def __init__(self, settings: Settings, database: Database, engine: Engine) -> None:
        self.settings = settings
        self.database = database
        self.engine = engine
        self.challengers = {
            name: Engine(settings.packs | challenger.packs, challenger.weights)
            for name, challenger in settings.challengers.items()
        }
        sizes = {
            "rhyme": settings.limits.couplet_queue,
            "rewrite": settings.limits.rewrite_queue,
            "report": 8,
        }
        self.lanes = {name: Lane(name, size) for name, size in sizes.items()}
        self.payloads = Payloads()
        self.just_seen: Recent[str, tuple[tuple[str, ...], ...]] = Recent(2_000)  # by chat and by person
        self.last_thumb: Recent[str, tuple[int, int, float]] = Recent()

    def lane(self, job: str) -> Lane:
        """Jobs without a lane of their own share the couplets'."""
        return self.lanes.get(job, self.lanes["rhyme"])

    def close(self) -> None:
        for lane in self.lanes.values():
            lane.close()


@dataclass(frozen=True)
class Context:
    services: Services
    origin: Origin
    preferences: Mapping[str, str] = field(default_factory=dict)
    text: str = ""
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def database(self) -> Database:
        return self.services.database

    @property
    def language(self) -> str:
        """For the bot's own words, and for a text that could be in either language."""
        return (
            self.preferences.get("language")
            or language_of(self.origin.locale)
            or self.services.settings.language
        )

    @property
    def say(self) -> Texts:
        return texts(self.language)

    @property
    def person(self) -> str:
        if self.origin.person is None:
            raise Refusal("refusal.anonymous")
        return self.origin.person

    @property
    def keeps_history(self) -> bool:
        return self.preferences.get("history") != "off"

    def engine_options(self) -> Options:
        chosen = {**self.preferences, **self.options}
        return Options(
            lang=chosen.get("lang"),
            lang_hint=self.language,
            seed=int(chosen["seed"]) if "seed" in chosen else None,
            method=chosen.get("engine", "default"),
            style=chosen.get("style"),
            metre=chosen.get("metre"),
            near_rhyme=chosen.get("rhyme") == "near",
            dialect=Dialect(chosen.get("seseo") != "off", chosen.get("yeismo") != "off"),
        )

    def button(
        self, label: str, action: str, *arguments: object, word: str = "", private: bool = False
    ) -> Button:
        return Button(
            label, self.services.payloads.encode(self.origin, action, *arguments, private=private), word
        )

    def pager(
        self, page: int, more: bool, action: str, *arguments: object, private: bool = False
    ) -> list[Button]:
        """The action gets the page's number, from 0, before the arguments."""
        turns = [("◀", page - 1, "back")] * (page > 0) + [("▶", page + 1, "more")] * more
        return [
            self.button(label, action, target, *arguments, word=word, private=private)
            for label, target, word in turns
        ]

    def tell(self, key: str, /, **values: object) -> Reply:
        return Reply(self.say.lines(key, **values))
