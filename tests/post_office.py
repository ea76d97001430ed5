"""A real mail server on loopback, which can be stopped, hung, or made to refuse."""

import asyncio
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.servers import free_port


class Letter:
    def __init__(self, envelope):
        self.raw, self.to = envelope.content, envelope.rcpt_tos
        self.message = email.message_from_bytes(self.raw, policy=email.policy.default)
        self.subject = self.message["Subject"]

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()

    @property
    def paths(self):
        return re.findall(r"https?://[^/\s]+(/\S*)", self.text)

    def path(self, part):
        [found] = [path for path in self.paths if part in path]
        return found


class PostOffice:
    def __init__(self):
        self.port, self.letters = free_port(), []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.answer, self.hanging, self.hung = "250 OK", False, 0
        self._controller = None

    def open(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60)
        self._controller.start()

    def close(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def take(self):
        return [self.letters.pop(0) for _ in range(len(self.letters))]

    async def handle_DATA(self, server, session, envelope):
        if self.hanging:
            self.hung += 1
            await asyncio.sleep(600)
        if self.answer.startswith("250"):
            self.letters.append(Letter(envelope))
        return self.answer
