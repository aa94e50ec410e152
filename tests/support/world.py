"""A local stack with a clock and providers that a test controls."""

import datetime as dt

from tests.support.gateway import Gateway
from tool_receipts.receipts.verifying import verify
from tool_receipts.runtime.settings import Settings
from tool_receipts_local.stack import LocalStack

MONDAY = dt.datetime(2027, 1, 4, 16, 30, tzinfo=dt.UTC)  # Already Tuesday in Shanghai.


class World:
    def __init__(self, home, *, now=MONDAY, table=None, **settings):
        self.home, self.now = home, now
        self.gateway = Gateway(lambda: self.now)
        self.invoked = []
        self.restart(table=table, **settings)

    def restart(self, *, table=None, **settings):
        """A new instance, with empty memory, on the same store and keys."""
        settings = Settings(home=str(self.home), **settings)
        self.stack = LocalStack(settings, clock=lambda: self.now, http=self.gateway, table=table)
        invoke = self.stack.invoke

        def recording(function, event):
            self.invoked.append(function)
            return invoke(function, event)

        self.stack.invoke = recording

    def advance(self, **duration):
        self.now += dt.timedelta(**duration)

    def send(self, request):
        """Every answer that a test sees has been verified."""
        answer = self.stack.router(request, None)
        if "error" not in answer:
            verify(answer, self.stack.keyring.public_keys(), self.now)
        return answer

    def ask(self, query, **request):
        return self.send({"query": query, **request})

    def call(self, tool, params, **request):
        return self.send({"tool": tool, "params": params, **request})
