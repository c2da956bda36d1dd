import asyncio
import threading
from contextlib import asynccontextmanager

REWRITABLE = "I will call you later tonight\nthe stars in the sky are shining"


@asynccontextmanager
async def engine_held(bot, *lanes):
    """Keeps the lanes busy, as slow requests would."""
    release = threading.Event()
    chosen = [bot.services.lane(name) for name in lanes or ("rhyme", "report")]
    held = [asyncio.create_task(lane.run("someone", release.wait)) for lane in chosen]
    try:
        yield
    finally:
        release.set()
        await asyncio.gather(*held)
