import signal
import threading
from typing import Any

from django.core.management import BaseCommand

from games import worker


class Command(BaseCommand):
    help = "Do the background work alone, as beside `runserver`. Plain `treehouse` includes it."

    def handle(self, *args: Any, **options: Any) -> None:
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            # A handler that interrupted `stop.wait()` could deadlock on the event's lock.
            signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
        worker.run(stop)
