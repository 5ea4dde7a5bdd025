"""`python -m tests.loopback ADDRESS ARGS...` is `rushlight ARGS...` against that server."""

import sys

from bot.cli import main
from tests.loopback.aim import aimed_at

with aimed_at(sys.argv.pop(1)):
    main()
